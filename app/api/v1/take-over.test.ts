import { expect, test } from "vitest";
import { newRun } from "@/lib/core/new-run";
import { branchHead, setRunBranch } from "@/lib/git/branches";
import { commitTree, treeOf } from "@/lib/git/commits";
import { listFiles } from "@/lib/git/files";
import { readPushedWork } from "@/lib/git/pushed-work";
import { repositoryOf } from "@/lib/git/repository";
import { git } from "@/lib/git/run-git";
import { aPerson, aProject } from "@/test/accounts";
import { aRepository, commitFiles } from "@/test/repositories";
import { aStoredRun } from "@/test/stored-run";
import { call } from "@/test/web";

test("the work so far joins what agents wrote side by side, without a file that holds a secret, and stays put", async () => {
  const owner = await aPerson();
  const { id: projectId } = await aProject(owner);
  const secret = { name: "PAY_KEY", value: "made-up-project-secret", sessions: ["agent"] };
  await call(owner, "PUT", `/projects/${projectId}/environment/variables`, secret);
  const repository = repositoryOf(owner.orgId, projectId);
  const base = await commitFiles(repository, { "README.md": "Hello\n" });
  const commit = await commitFiles(repository, { "a.js": "1", "notes.txt": `key=${secret.value}\n` }, base);
  const alongside = [await commitFiles(repository, { "a.test.js": "2" }, base)];
  const { agenda, counts } = newRun({ autonomy: "full" });
  const run = await aStoredRun(owner.orgId, { projectId, baseCommit: base, headCommit: base, agenda, counts });
  await run.add("task", { work: { base, commit, alongside } });
  const takeOver = () => call(owner, "POST", `/runs/${run.runId}/tasks/T1/take-over`);

  const { body } = await takeOver();

  expect(body).toEqual({ taskId: "T1", branch: `proofline/${run.runId}-T1`, withheld: ["notes.txt"] });
  const published = await branchHead(repository, body.branch);
  expect(await listFiles(repository, published)).toEqual(["README.md", "a.js", "a.test.js"]);

  // Within the same second git would make the same commit anyway.
  const cloned = await commitTree(repository, {
    tree: await treeOf(repository, published),
    parents: [base],
    message: "Earlier",
  });
  await setRunBranch(repository, body.branch, cloned);
  await takeOver();
  expect(await branchHead(repository, body.branch)).toBe(cloned);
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
