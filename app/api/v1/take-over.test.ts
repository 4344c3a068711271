import { expect, test } from "vitest";
import { newRun } from "@/lib/core/new-run";
import { branchHead } from "@/lib/git/branches";
import { commitTree, treeOf } from "@/lib/git/commits";
import { listFiles } from "@/lib/git/files";
import { readPushedWork } from "@/lib/git/pushed-work";
import { repositoryOf } from "@/lib/git/repository";
import { git } from "@/lib/git/run-git";
import { aPerson, aProject } from "@/test/accounts";
import { aRepository, commitFiles } from "@/test/repositories";
import { aStoredRun } from "@/test/stored-run";
import { call } from "@/test/web";

test("the work so far joins what agents wrote side by side, without a file that was refused for a secret", async () => {
  const owner = await aPerson();
  const { id: projectId } = await aProject(owner);
  const repository = repositoryOf(owner.orgId, projectId);
  const base = await commitFiles(repository, { "README.md": "Hello\n" });
  const commit = await commitFiles(repository, { "a.js": "1", "key.pem": "made up" }, base);
  const alongside = [await commitFiles(repository, { "a.test.js": "2" }, base)];
  const { agenda, counts } = newRun({ autonomy: "full" });
  const run = await aStoredRun(owner.orgId, { projectId, baseCommit: base, headCommit: base, agenda, counts });
  const task = await run.add("task", { work: { base, commit, alongside } });
  const secrets = [{ fingerprint: "print", path: "key.pem", line: 1, rule: "private key", allowable: true }];
  await run.add("attempt", { taskKey: task.key, status: "failed", failure: { summary: "", findings: [], secrets } });

  const { body } = await call(owner, "POST", `/runs/${run.runId}/tasks/T1/take-over`);

  expect(body).toEqual({ branch: `proofline/${run.runId}-T1` });
  expect(await listFiles(repository, await branchHead(repository, body.branch))).toEqual([
    "README.md",
    "a.js",
    "a.test.js",
  ]);
});

test("everyone who wrote on a branch stays an author, and a branch of another history is refused", async () => {
  const repository = await aRepository();
  const base = await commitFiles(repository, { "a.js": "1" });
  const draft = await commitFiles(repository, { "a.js": "2" }, base);
  const tree = await treeOf(repository, draft);
  const by = (name, parent) =>
    commitTree(repository, {
      tree,
      parents: [parent],
      message: "Mend",
      authors: [{ name, email: `${name}@example.com` }],
    });
  await git(repository, ["update-ref", "refs/heads/fix", await by("second", await by("first", draft))]);
  await git(repository, ["update-ref", "refs/heads/apart", await commitFiles(repository, { "b.js": "1" })]);

  const { authors } = await readPushedWork(repository, "fix", base);
  const landed = await commitTree(repository, {
    tree,
    parents: [base],
    message: "Task\n\nProofline-Task: T1",
    authors,
  });

  expect(await git(repository, ["log", "-1", "--format=%an, %cn, %(trailers:key=Co-authored-by)", landed])).toBe(
    "second, Proofline, Co-authored-by: first <first@example.com>\n",
  );
  await expect(readPushedWork(repository, "apart", base)).rejects.toThrow(/shares no history/);
});
