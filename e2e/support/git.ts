import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { makeFolder, removeFolder } from "@/test/setup/folders";

/** None of the settings, credentials or proxies of whoever runs the tests. */
const ENVIRONMENT = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", GIT_TERMINAL_PROMPT: "0" };
const AUTHOR = ["-c", "user.name=Tester", "-c", "user.email=tester@example.com"];

async function inClone(cloneUrl, token, env, use) {
  const cwd = makeFolder();
  const git = (...args) =>
    execa("git", [...AUTHOR, ...args], { cwd, env: { ...ENVIRONMENT, ...env }, extendEnv: false });
  try {
    await git("clone", Object.assign(new URL(cloneUrl), { username: "git", password: token }).href, ".");
    return await use(cwd, git);
  } finally {
    removeFolder(cwd);
  }
}

/** Adds one commit to `main`. */
export function pushFiles(cloneUrl, token, files, env = {}) {
  return inClone(cloneUrl, token, env, async (folder, git) => {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    await git("add", "--all");
    await git("commit", "--message", "Add files");
    await git("push", "origin", "HEAD:refs/heads/main");
  });
}

/** The text of every file in a fresh clone, by path. */
export function clonedFiles(cloneUrl, token, branch?) {
  return inClone(cloneUrl, token, {}, async (folder, git) => {
    if (branch) await git("switch", branch);
    const paths = (await git("ls-files")).stdout.split("\n");
    return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), "utf8")]));
  });
}
