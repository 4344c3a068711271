import { expect, test } from "vitest";
import { MAX_PROJECT_CHECKS } from "@/lib/contracts/projects";
import { DROPPED } from "@/lib/core/checks/dropped";
import { commitFiles } from "@/test/repositories";
import { someWork } from "@/test/work";
import { checkCommit } from "./check-commit";

const finding = (name) => `${JSON.stringify({ name, severity: "high", title: "Unsafe" })}\n`;

/** The audit's service is a file, which says `later` once the base has had its answer. */
async function auditAfter(later, ownFindings = "") {
  const service = (content) => [{ path: "answer", content }];
  const work = await someWork({ criteriaFiles: service("") });
  work.project.checks = [{ kind: "audit", command: "cat /checks/answer own" }];
  work.emit = ({ type }) => void (type === "check.ended" && (work.criteriaFiles = service(later)));
  const baseCommit = await commitFiles(work.repository, { own: "" });
  work.state = { run: { baseCommit }, criteria: [] };
  const commit = await commitFiles(work.repository, { own: ownFindings, "new.txt": "" }, baseCommit);
  return (await checkCommit(work, commit, baseCommit, [])).at(-1);
}

test("an advisory that is published during the run is inherited, and only one that the work brought in blocks", async () => {
  expect((await auditAfter(finding("old"))).standing).toBe("inherited");
  expect(await auditAfter(finding("old"), finding("added"))).toMatchObject({
    standing: "blocks",
    note: "New failures:\n- added: Unsafe (high)",
  });
});

test("an audit's service that has gone down is no fault of the work's", async () => {
  expect((await auditAfter("npm error audit endpoint returned an error\n")).standing).toBe("fails_on_head");
});

test("a detected check that is past the limit leaves evidence that it is not proven", async () => {
  const work = await someWork();
  const folders = Array.from({ length: MAX_PROJECT_CHECKS + 1 }, (_, index) => `app${10 + index}`);
  const baseCommit = await commitFiles(work.repository, { "README.md": "" });
  work.state = { run: { baseCommit }, criteria: [] };
  const files = Object.fromEntries(folders.map((folder) => [`${folder}/Makefile`, "lint:\n\ttrue\n"]));

  const results = await checkCommit(work, await commitFiles(work.repository, files, baseCommit), baseCommit, []);
  expect(results.filter(({ standing }) => standing !== "passes")).toMatchObject([
    { directory: folders.at(-1), standing: "not_proven", note: DROPPED },
  ]);
});
