import { join } from "node:path";
import { expect, test } from "vitest";
import { aFolder } from "../setup/launcher";
import { installInProject, runIn, serveTheDemo } from "./installed";

/** The working tree as one commit, so that what is not committed yet is tested too. */
async function aRepositoryOfThisTree() {
  const repository = join(aFolder(), "proofline.git");
  const git = (...args) => runIn(process.cwd(), "git", `--git-dir=${repository}`, "--work-tree=.", ...args);
  await runIn(process.cwd(), "git", "init", "--bare", repository);
  await git("add", "--all");
  await git("-c", "user.name=Tester", "-c", "user.email=tester@example.com", "commit", "--message=Proofline");
  return `git+file://${repository}`;
}

test("installed from a git URL, it builds itself and runs the demo", async () => {
  const shell = await installInProject(await aRepositoryOfThisTree());

  expect((await serveTheDemo(shell)).verified).toBe(true);
});
