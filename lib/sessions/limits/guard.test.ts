import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCheck } from "@/lib/checks/run-check";
import { holding, MB, withSessionLimits } from "@/test/limits";
import { scratchFolder } from "@/test/loopback";
import { aSession, mustRun, startShell } from "@/test/sessions";
import { makeCgroups, removeAbandonedCgroups } from "./cgroups";
import { ownCgroups } from "./own-cgroups";

async function limitedTo(limits, files?) {
  withSessionLimits({ useCgroups: false, ...limits });
  const { session, commit } = await aSession(files);
  const options = { commit, emit() {}, timeoutSeconds: 200 };
  const check = (command) =>
    runCheck(session, { kind: "test", criterionId: null, command, directory: "", target: null }, options);
  return { session, commit, check };
}

const stoppedAt = (limit) => ({
  verdict: "inconclusive",
  note: expect.stringContaining(limit),
  output: expect.stringContaining(limit),
  report: { tests: null, obstacle: { cause: "limit" } },
});

const FETCH_AND_WEBASSEMBLY = `
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import test from "node:test";
test("fetches and loads a module", async (t) => {
  const mock = createServer((_, response) => response.end(Buffer.from("0061736d01000000" + "0503010001", "hex")));
  await once(mock.listen(0, "127.0.0.1"), "listening");
  t.after(() => mock.close().closeAllConnections());
  const reply = await fetch("http://127.0.0.1:" + mock.address().port);
  assert.ok((await WebAssembly.instantiate(await reply.arrayBuffer())).instance);
  globalThis.reserved = new WebAssembly.Memory({ initial: 60_000 });
  await new Promise((resolve) => setTimeout(resolve, 600));
});`;

describe("with no cgroup", () => {
  test("under 2 GB a check can fetch and load WebAssembly, and one that really uses more is stopped at that limit", async () => {
    const { check } = await limitedTo({ memoryBytes: 2048 * MB }, { "a.test.mjs": FETCH_AND_WEBASSEMBLY });

    expect(await check("node --test")).toMatchObject({ verdict: "pass" });
    expect(await check(`echo "not ok 1 - adds"; ${holding(1100)} & ${holding(1100)}`)).toMatchObject(
      stoppedAt("memory limit of 2 GB"),
    );
    expect(await check("node --test")).toMatchObject({ verdict: "pass" });
  });

  test("pages that processes share count once, and files in /dev/shm count", async () => {
    const { check } = await limitedTo({ memoryBytes: 100 * MB });
    const forks = "printf -v held %20000000s; for n in {1..10}; do (sleep 1; true) & done; wait";

    expect(await check(forks)).toMatchObject({ exitCode: 0 });
    expect(await check("head -c 120M /dev/zero > /dev/shm/a; sleep 600")).toMatchObject(stoppedAt("memory limit"));
  });

  test("a service counts with its session, which names the limit from then on, and another session goes on", async () => {
    const { session, check } = await limitedTo({ processes: 40 });
    const { session: other } = await aSession();
    const bystander = await startShell(other, "sleep 600");
    const sleepers = "for n in {1..20}; do sleep 600 & done; wait";
    await session.startService({ command: "bash", args: ["-c", sleepers] }, 5432);

    expect(await check(sleepers)).toMatchObject(stoppedAt("limit of 40 processes"));
    expect(await check("sleep 600")).toMatchObject(stoppedAt("limit of 40 processes"));
    expect([bystander.overrun(), bystander.usage().processes > 0]).toEqual([null, true]);
  });

  test.each([
    ["one endless file", "cat /dev/zero > /tmp/a; sleep 600"],
    [
      "a folder that is closed",
      "mkdir ~/a; exec 3>~/a/1 4>~/a/2; chmod 0 ~/a; for n in 3 4; do head -c 15M /dev/zero >&$n; done; sleep 600",
    ],
    [
      "files that are deleted but open",
      "exec 3>a 4>b; rm a b; for n in 3 4; do head -c 15M /dev/zero >&$n; done; sleep 600",
    ],
  ])("the disk limit counts %s, and the session's work can still be saved", async (_, command) => {
    const { session, commit, check } = await limitedTo({ diskBytes: 20 * MB });

    expect(await check(`echo 1 > work.txt; ${command}`)).toMatchObject(stoppedAt("disk limit of 20 MB"));
    expect((await session.captureWorkspace({ parent: commit, message: "Work" })).files).toEqual(["work.txt"]);
  });
});

const delegated = ownCgroups();
const has = (controller) => delegated.some(({ controllers }) => controllers.includes(controller));
const ourCgroups = () =>
  delegated.flatMap(({ folder }) => readdirSync(folder).filter((name) => name.startsWith(`proofline-${process.pid}-`)));

describe("where the host delegates cgroups", () => {
  test.runIf(has("memory"))("a child that the kernel kills is the limit, even if the check exits with 0", async () => {
    const { session, check } = await limitedTo({ useCgroups: true, memoryBytes: 100 * MB });

    expect(await check(`${holding(150, 0)} || true`)).toMatchObject(stoppedAt("memory limit of 100 MB"));
    expect(await mustRun(session, "ls -l /proc/self/fd/ /proc/1/fd/")).not.toContain("cgroup");
    expect(ourCgroups()).toHaveLength(delegated.length);
    await session.close();
    expect(ourCgroups()).toEqual([]);
  });

  test.runIf(has("pids"))("a fork that the kernel refuses is the limit", async () => {
    const { check } = await limitedTo({ useCgroups: true, processes: 30 });
    const threads = `node -e 'for (let n = 0; n < 40; n++) child_process.spawn("sleep", ["600"])'`;

    expect(await check(threads)).toMatchObject(stoppedAt("limit of 30 processes"));
  });

  test.runIf(delegated.length > 0)("those of a dead worker are removed, and a live one's stay", async () => {
    const { session } = await limitedTo({ useCgroups: true });
    await mustRun(session, "true");
    const abandoned = join(delegated[0].folder, `proofline-${process.pid}-1-1`);
    mkdirSync(abandoned);

    await removeAbandonedCgroups();

    expect([existsSync(abandoned), ourCgroups().length]).toEqual([false, delegated.length]);
  });
});

test("in a tree laid out like version 2, only controllers that are already handed down are used", async () => {
  const [self, tree] = [scratchFolder(), scratchFolder()];
  const own = join(tree, "worker");
  mkdirSync(own);
  writeFileSync(join(self, "mountinfo"), `30 23 0:26 /outer ${tree} rw shared:4 - cgroup2 cgroup2 rw\n`);
  writeFileSync(join(self, "cgroup"), "0::/outer/worker\n");
  expect(ownCgroups(self)).toEqual([]);

  writeFileSync(join(own, "cgroup.subtree_control"), "cpu memory pids\n");
  const cgroups = makeCgroups({ memoryBytes: MB, processes: 9, useCgroups: true }, ownCgroups(self));
  const child = join(
    own,
    readdirSync(own).find((name) => name.startsWith("proofline-")),
  );
  writeFileSync(join(child, "memory.events"), "max 7\noom 1\noom_kill 1\n");

  expect(["memory.max", "pids.max"].map((file) => readFileSync(join(child, file), "utf8"))).toEqual([`${MB}`, "9"]);
  expect([cgroups.struck(), cgroups.struck()]).toEqual(["memory", null]);
  await cgroups.remove();
});
