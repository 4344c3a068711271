import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { getPriority } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { listenOnLoopback, scratchFolder } from "@/test/loopback";
import { aSession, mustRun, sessionOn, shell, startShell } from "@/test/sessions";
import { removeAbandonedSessions } from "./abandoned-sessions";
import { GATEWAY_URL } from "./session";

/** The state letter of each process on the host whose command line starts with `name`. */
function statesOf(name) {
  return fs.readdirSync("/proc").flatMap((pid) => {
    try {
      if (!fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").startsWith(`${name}\0`)) return [];
      return /\) (\S)/.exec(fs.readFileSync(`/proc/${pid}/stat`, "utf8"))[1];
    } catch {
      return [];
    }
  });
}

function aDetachedChild() {
  const name = `child-${crypto.randomUUID()}`;
  return { name, script: `setsid --fork bash -c 'exec -a ${name} sleep 600'; sleep 600` };
}

test("a command has a lower priority than the worker", async () => {
  const { session } = await aSession();

  expect(Number(await mustRun(session, "nice"))).toBe(Math.min(getPriority() + 10, 19));
});

test("a command gets the commit's files, its input, Node and npm, and gives back its output and exit code", async () => {
  const { session } = await aSession();

  const script = "cat README.md -; node --version; npx --version >/dev/null; echo oops > /dev/stderr; exit 3";

  expect(await shell(session, script, { stdin: "input\n" })).toEqual({
    stdout: `Hello\ninput\n${process.version}\n`,
    stderr: "oops\n",
    exitCode: 3,
  });
});

test("a sandbox is not root, and sees none of the worker's variables, folders or ports", async () => {
  const { session } = await aSession();
  const address = await listenOnLoopback(createServer((_request, response) => response.end()));

  const seen = await mustRun(
    session,
    `touch made; env; cat /proc/1/environ /proc/*/cmdline
     for path in "$DATA" "$CHECKOUT"; do test -z "$(ls -A "$path" 2>/dev/null)"; done
     ! echo > /dev/tcp/${address.replace(":", "/")}`,
    { env: { DATA: process.env.PROOFLINE_DATA_DIR, CHECKOUT: process.cwd(), TOKEN: "made-up-token" } },
  );

  expect(seen).not.toMatch(/DATABASE_URL|ENCRYPTION_KEY/);
  expect(seen.match(/made-up-token/g)).toHaveLength(1);
  expect(fs.statSync(join(session.paths.workspace, "made")).uid).not.toBe(0);
});

test("a judging role can use git and /tmp, and can write neither the workspace nor the criteria's files", async () => {
  const criteriaFiles = [{ path: "deep/check.sh", content: "echo chécked" }];
  const { session } = await aSession(undefined, { writable: false, criteriaFiles });

  expect(await mustRun(session, "git diff; git status --short; touch /tmp/note; /checks/deep/check.sh")).toBe(
    "chécked\n",
  );
  for (const path of ["README.md", "/checks/deep/check.sh", "/run/git/config"]) {
    expect((await shell(session, `echo > ${path}`)).stderr).toContain("Read-only file system");
  }
});

test("a criterion's file that would lie outside /checks is refused", async () => {
  const criteriaFiles = [{ path: "../workspace/a", content: "" }];

  await expect(aSession(undefined, { criteriaFiles })).rejects.toThrow(/stays inside its folder/);
});

test("the gateway's socket answers on loopback inside, and its path is short", async () => {
  const { session } = await aSession();
  const gateway = session.newSocketPath();
  const server = createServer((_request, response) => response.end("from the gateway")).listen(gateway);
  onTestFinished(() => void server.close());

  const script = `node -e 'fetch("${GATEWAY_URL}").then((r) => r.text()).then(console.log)'`;

  expect(await mustRun(session, script, { gateway })).toBe("from the gateway\n");
  expect(gateway).not.toContain(process.env.PROOFLINE_DATA_DIR);
});

test("a package under a private folder can be mounted", async () => {
  const { session } = await aSession();
  const source = join(scratchFolder(), "private", "tool");
  fs.mkdirSync(source, { recursive: true, mode: 0o700 });
  fs.writeFileSync(join(source, "run"), "echo ran", { mode: 0o700 });

  expect(await mustRun(session, "/opt/tool/run", { mounts: [{ source, target: "/opt/tool" }] })).toBe("ran\n");
});

test("a cover hides a file for one launch, and the candidate keeps the file", async () => {
  const { session, commit } = await aSession({
    "NOTES.md": "notes",
    outside: { mode: "120000", content: "/etc/hosts" },
  });

  expect(await mustRun(session, "cat NOTES.md", { covers: ["NOTES.md", "missing.md", "outside"] })).toBe("");
  expect(await mustRun(session, "cat NOTES.md")).toBe("notes");
  expect((await session.captureWorkspace({ parent: commit, message: "Nothing" })).files).toEqual([]);
});

test("writing to the home replaces links instead of following them", async () => {
  const { session } = await aSession();
  await mustRun(session, "ln -s /workspace ~/.tool; ln -s /workspace/README.md ~/settings");

  await session.writeHome([
    { path: ".tool/README.md", content: "one " },
    { path: "settings", content: "two " },
  ]);

  expect(await mustRun(session, "cat ~/.tool/README.md ~/settings README.md")).toBe("one two Hello\n");
});

test("a program that is not there is our failure, not an exit code", async () => {
  const { session } = await aSession();

  await expect(session.start({ command: "/opt/absent", args: [] })).rejects.toMatchObject({
    name: "SandboxError",
    message: expect.stringContaining("/opt/absent"),
  });
});

test("an abort ends every process, and another session continues from the saved files and conversation", async () => {
  const { session, repository, commit, abort } = await aSession();
  const child = aDetachedChild();
  const sandbox = await startShell(session, `mkdir ~/talk; echo said > ~/talk/log; echo half > work; ${child.script}`);
  await vi.waitUntil(() => statesOf(child.name).length === 1, 30_000);

  abort();

  expect(await sandbox.exited).toBeNull();
  expect(statesOf(child.name)).toEqual([]);
  await expect(startShell(session, "true")).rejects.toMatchObject({ name: "AbortError" });
  const snapshot = await session.captureWorkspace({ parent: commit, message: "Snapshot" });
  const blob = await session.saveHome(["talk", "absent"]);
  await session.close();
  expect(fs.existsSync(session.paths.root)).toBe(false);

  const next = (await sessionOn(repository, snapshot.commit, { head: commit })).session;
  await next.restoreHome(blob);
  expect(await mustRun(next, "cat ~/talk/log work")).toBe("said\nhalf\n");
});

test("freezing stops detached processes too, and thawing lets them go on", async () => {
  const { session } = await aSession();
  const child = aDetachedChild();
  const sandbox = await startShell(session, child.script);
  await vi.waitUntil(() => statesOf(child.name).length === 1, 30_000);

  await sandbox.freeze();
  await expect.poll(() => statesOf(child.name), { timeout: 30_000 }).toEqual(["T"]);
  await sandbox.thaw();
  await expect.poll(() => statesOf(child.name), { timeout: 30_000 }).toEqual(["S"]);
});

test("a killed worker's processes die with it, and only its directory counts as abandoned", async () => {
  const { session, repository, commit } = await aSession();
  const child = aDetachedChild();
  const options = JSON.stringify({ repository, commit, writable: true, criteriaFiles: [] });
  const program = `
    const { openSession } = await import("./lib/sessions/open-session.ts");
    const session = await openSession({ ...${options}, signal: new AbortController().signal });
    await session.start({ command: "bash", args: ["-c", ${JSON.stringify(child.script)}] });
    console.log(session.paths.root);`;
  const worker = execa(process.execPath, ["--import=tsx", "--input-type=module", "-e", program], { reject: false });
  const root = String(await once(worker.stdout, "data")).trim();
  await vi.waitUntil(() => statesOf(child.name).length === 1, 30_000);
  await removeAbandonedSessions();
  expect(fs.existsSync(root)).toBe(true);

  worker.kill("SIGKILL");
  await worker;
  await removeAbandonedSessions();

  await expect.poll(() => statesOf(child.name), { timeout: 30_000 }).toEqual([]);
  expect(fs.existsSync(root)).toBe(false);
  expect(fs.existsSync(session.paths.root)).toBe(true);
});
