import { expect, test } from "vitest";
import { recentCommits, treeOf } from "@/lib/git/commits";
import { listFiles, readFile } from "@/lib/git/files";
import { aRepository, bytesAt, commitFiles, modesIn } from "@/test/repositories";
import { aSession, mustRun, sessionOn } from "@/test/sessions";

async function captureAfter(files, script) {
  const { session, repository, commit } = await aSession(files);
  await mustRun(session, script);
  const candidate = await session.captureWorkspace({ parent: commit, message: "Do the task" });
  return { ...candidate, repository, base: commit };
}

test.each([
  ["nothing", "true"],
  ["a commit on a branch of its own", "git checkout -qb mine; git add -A; git commit -qm Mine"],
  ["a deleted .git", "rm -rf .git"],
  ["hidden files", "git update-index --assume-unchanged a.txt; echo new.txt > .git/info/exclude"],
  ["a filter", "git config --global filter.x.clean 'echo changed'; echo '* filter=x' > .git/info/attributes"],
])("a candidate is one commit of the workspace's files when the agent's git work was %s", async (_name, gitWork) => {
  const { repository, commit, base, files, leftOut } = await captureAfter(
    { "a.txt": "old\n", "gone.txt": "x", "same.txt": "x" },
    `echo new > a.txt; echo added > new.txt; rm gone.txt; ${gitWork}`,
  );

  expect(files).toEqual(["a.txt", "gone.txt", "new.txt"]);
  expect(leftOut).toEqual([]);
  expect(await readFile(repository, commit, "a.txt")).toBe("new\n");
  expect(await recentCommits(repository, commit, 5)).toMatchObject([{ subject: "Do the task" }, { commit: base }]);
});

test("tracked build output and a new source folder named build are committed, and what is left out is listed", async () => {
  const { files, leftOut } = await captureAfter(
    { "package.json": "{}", "build/release.js": "1", "dist/index.js": "1", ".gitignore": "*.log\n/dist\n" },
    `echo 2 > build/release.js; echo 2 > dist/index.js
     mkdir -p src/build src/dist node_modules/a/b web/dist env/bin
     touch src/build/plan.ts src/dist/normal.ts node_modules/a/b/index.js debug.log
     touch web/package.json web/dist/app.js env/pyvenv.cfg env/bin/python`,
  );

  expect(files).toEqual([
    "build/release.js",
    "dist/index.js",
    "src/build/plan.ts",
    "src/dist/normal.ts",
    "web/package.json",
  ]);
  expect(leftOut).toEqual(["debug.log", "env/", "node_modules/", "web/dist/"]);
});

test("coverage reports, Python's caches and compiled output stay out without an ignore file", async () => {
  const { files } = await captureAfter(
    { "package.json": "{}", "api/pyproject.toml": "" },
    `mkdir -p coverage/tmp src/coverage htmlcov build api/build/lib/app api/.pytest_cache
     touch coverage/tmp/coverage-1.json src/coverage/index.ts htmlcov/index.html .coverage coverage.xml
     touch build/a.js build/a.js.map api/build/lib/app/a.py api/.pytest_cache/a api/a.pyc`,
  );

  expect(files).toEqual(["src/coverage/index.ts"]);
});

test("no .gitignore can ask for dependencies, build output or coverage that the repository does not track", async () => {
  const { files, leftOut } = await captureAfter(
    { "package.json": "{}", ".gitignore": "!dist/\n!node_modules\n" },
    `mkdir dist node_modules coverage; touch dist/a.js node_modules/b.js coverage/lcov.info c.pyc
     printf '!*\\n' >> .gitignore; printf '!*\\n' > dist/.gitignore`,
  );

  expect(files).toEqual([".gitignore"]);
  expect(leftOut).toEqual(["c.pyc", "coverage/", "dist/", "node_modules/"]);
});

test("bytes, modes, links and odd names survive, whatever .gitattributes says", async () => {
  const { repository, commit, files } = await captureAfter(
    {
      ".gitattributes": "* text=auto eol=lf ident\n*.bat eol=crlf\n*.txt working-tree-encoding=UTF-16\n",
      "old.txt": "a\r\n$Id$\r\n",
      "run.bat": "a\n",
      "tool.sh": "true\n",
    },
    `test -z "$(git status --porcelain)"
     printf 'b\\r\\n' > crlf.txt; printf '\\0\\377\\r\\n' > image.bin; chmod +x tool.sh; ln -s /etc/passwd link
     touch -- '-rf' $'line\\nbreak' 'café *?.md' ':(top)x' $'\\xff'`,
  );

  expect(files).toEqual([
    "-rf",
    ":(top)x",
    "café *?.md",
    "crlf.txt",
    "image.bin",
    "line\nbreak",
    "link",
    "tool.sh",
    "\uFFFD",
  ]);
  expect(await bytesAt(repository, commit, "crlf.txt")).toEqual(Buffer.from("b\r\n"));
  expect(await bytesAt(repository, commit, "image.bin")).toEqual(Buffer.from([0, 255, 13, 10]));
  expect(await modesIn(repository, commit)).toMatchObject({ "tool.sh": "100755", link: "120000" });
});

test("nested repositories are taken as files, and submodules stay as they were", async () => {
  const submodule = { mode: "160000", id: "1".repeat(40) };
  const { repository, commit, files } = await captureAfter(
    { "vendor/kept": submodule, "vendor/removed": submodule },
    `rmdir vendor/removed
     git init -q app; touch app/a.js; git -C app add .; git -C app commit -qm Scaffold
     git init -q app/inner; touch app/inner/b.js`,
  );

  expect(files).toEqual(["app/a.js", "app/inner/b.js"]);
  expect(await modesIn(repository, commit)).toMatchObject({ "vendor/kept": "160000", "vendor/removed": "160000" });
});

test("files, folders and links can take each other's place, and unreadable ones are still captured", async () => {
  const { repository, commit } = await captureAfter(
    { file: "x", "folder/a": "x", "linked/a": "x" },
    `rm -r file folder linked; mkdir file closed; touch file/a folder closed/a; ln -s file linked
     mkfifo pipe; chmod 000 closed/a closed .`,
  );

  expect(await listFiles(repository, commit)).toEqual(["closed/a", "file/a", "folder", "linked"]);
});

test("an untouched workspace gives the same tree, an empty one too", async () => {
  const { repository, base, tree, files } = await captureAfter({}, "true");

  expect(files).toEqual([]);
  expect(tree).toBe(await treeOf(repository, base));
});

test("a retry sees its earlier work as uncommitted changes on its base, and nothing of other runs", async () => {
  const repository = await aRepository();
  const base = await commitFiles(repository, { "a.txt": "1\n" }, null, "Base");
  const earlier = await commitFiles(repository, { "a.txt": "2\n", "b.txt": "new\n" }, base);
  const foreign = await commitFiles(repository, { "c.txt": "another run" }, base);
  const { session } = await sessionOn(repository, earlier, { head: base });

  const seen = await mustRun(session, `git status --short; git log --all --format=%s; ! git cat-file -e ${foreign}`);

  expect(seen).toBe(" M a.txt\n?? b.txt\nBase\n");
  expect((await session.captureWorkspace({ parent: base, message: "Again" })).files).toEqual(["a.txt", "b.txt"]);
});

test("a change that git itself would refuse does not enter the repository", async () => {
  const script = `printf '[submodule "../a"]\\npath = a\\nurl = ./a\\n' > .gitmodules`;

  await expect(captureAfter({}, script)).rejects.toThrow(/gitmodulesName/);
});

test("the files that a project gives every session are never committed, whether they are new or tracked", async () => {
  const files = [".env.test", "config.json"].map((path) => ({ path, content: "for sessions\n" }));
  const { session, commit } = await aSession({ "config.json": "{}", ".gitignore": "!.env.test\n" }, { files });
  await mustRun(session, "touch new.txt");

  expect(await session.captureWorkspace({ parent: commit, message: "Do the task" })).toMatchObject({
    files: ["new.txt"],
    leftOut: [],
  });
});
