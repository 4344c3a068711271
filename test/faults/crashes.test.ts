import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { request } from "node:http";
import { basename, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { explain } from "@/app/api/_http/route";
import { checkHealth } from "@/lib/engine/health";
import { branchHead } from "@/lib/git/branches";
import { git } from "@/lib/git/run-git";
import { config } from "@/lib/platform/config";
import { closeQueues } from "@/lib/platform/queue";
import { after, shell, write } from "@/lib/scripted-model/steps";
import { withConnection } from "@/scripts/database/connection";
import { processIds, readProcess } from "@/scripts/support/processes";
import { isRoot } from "@/scripts/support/programs";
import { until } from "@/scripts/support/until";
import { aLatch, aRun, done, MULTIPLY, trivial } from "../runs/harness";
import { peerReview } from "../runs/harness/crew";
import { aFolder, pathWith } from "../setup/launcher";
import { asOwner, aWorkerProcess, expireLeases } from "./worker-process";

afterAll(closeQueues);

const GIT = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
const never = after(aLatch().opened, done());

const aTrivialRun = (model = {}) =>
  aRun({
    vendors: ["openai"],
    model: { triage: trivial, ...model },
  });

/** A worker whose git, asked to move a ref under `prefix`, runs `script` and then kills it. */
async function crashAtRef(prefix, script) {
  const trap = `case "$1 $2" in "update-ref ${prefix}"*) ${script} || exit; kill -9 0 ;; esac`;
  const worker = await aWorkerProcess({ env: { PATH: pathWith({ git: `${trap}\nexec ${GIT} "$@"` }) } });
  expect(await worker.ended).toBe("The worker ended with SIGKILL.");
}

/** A worker that is killed while Postgres holds back its commit of such a change to a phase. */
function crashAtCommit(change, { commits }) {
  return withConnection(process.env.TEST_OWNER_DATABASE_URL, async (db) => {
    await db.query(`
      CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
      CREATE CONSTRAINT TRIGGER hold AFTER UPDATE ON "Phase" INITIALLY DEFERRED
      FOR EACH ROW WHEN (${change}) EXECUTE FUNCTION hold();
      SELECT pg_advisory_lock(1)`);
    const held = "FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))";
    const worker = await aWorkerProcess();
    await until("the commit", async () => (await db.query(`SELECT ${held}`)).rowCount > 0);
    await worker.kill();
    if (!commits) await db.query(`SELECT pg_terminate_backend(pid, 60000) ${held}`);
    await db.query("SELECT pg_advisory_unlock(1); DROP FUNCTION hold CASCADE");
  });
}

test("a crash at each boundary between git, the transaction and the queue loses nothing and repeats no merge", async () => {
  const run = await aTrivialRun();
  const { branch, baseCommit } = await run.get();
  const claim = `OLD."leaseToken" IS NULL AND NEW."leaseToken" IS NOT NULL`;
  const endOf = (kind) => `NEW.kind = '${kind}' AND NEW.state = 'passed'`;
  const [nothing, theMove, itsLock] = ["true", `${GIT} "$@"`, `touch "$GIT_DIR/$2.lock"`];
  const moved = async (commit) => ![null, baseCommit].includes(await commit);
  const headMoved = async () => moved((await run.get()).headCommit);
  const branchMoved = (name = branch) => moved(branchHead(run.repository, name));

  async function crash(how) {
    await how;
    await expireLeases();
    await asOwner(`UPDATE "Phase" SET faults = 0`);
  }

  // The job is taken, and then the claim is lost; the claim is made, and then no work; the outcome, and then no job.
  await crash(crashAtCommit(claim, { commits: false }));
  await crash(crashAtCommit(claim, { commits: true }));
  await crash(crashAtCommit(endOf("triage"), { commits: true }));

  // The candidate is written and not pinned; it is pinned and not recorded.
  await crash(crashAtRef("refs/private/runs/", nothing));
  await crash(crashAtRef("refs/private/runs/", theMove));
  expect(run.model.sessions("reviewer")).toEqual([]);

  await crash(crashAtCommit(endOf("merge"), { commits: false }));
  expect([await headMoved(), await branchMoved()]).toEqual([false, false]);

  // The merge is recorded, and the branch is not moved; git dies while it moves it; that it has moved is not recorded.
  await crash(crashAtRef(`refs/heads/${branch}`, nothing));
  await crash(crashAtRef(`refs/heads/${branch}`, itsLock));
  expect([await headMoved(), await branchMoved()]).toEqual([true, false]);
  await crash(crashAtRef(`refs/heads/${branch}`, theMove));
  expect(await branchMoved()).toBe(true);

  const delivering = crashAtRef("refs/heads/main", theMove);
  const { headCommit, tasks } = await run.verified();
  await run.post("merge");
  await crash(delivering);
  expect([await branchMoved("main"), (await run.get()).delivery.status]).toEqual([true, "merging"]);

  await aWorkerProcess();
  await run.until(({ delivery }) => delivery.status === "merged");
  expect([await branchHead(run.repository, branch), await branchHead(run.repository, "main")]).toEqual([
    headCommit,
    headCommit,
  ]);
  expect(await git(run.repository, ["rev-list", "--count", `${baseCommit}..${headCommit}`])).toBe("1");
  expect(await asOwner(`SELECT "branchCommit" FROM "Run" WHERE id = $1`, [run.id])).toEqual([
    { branchCommit: headCommit },
  ]);
  expect([tasks[0].attempts, run.model.sessions("triage").length, run.model.sessions("reviewer").length]).toEqual([
    1, 1, 1,
  ]);
  expect((await run.events()).filter(({ type }) => type === "run.head")).toHaveLength(1);
});

function sessionWith(file) {
  const folder = join(config().dataDir, "sessions");
  const roots = existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  return roots.find((root) => existsSync(join(root, file)));
}

const statesIn = (root) =>
  processIds()
    .filter((pid) => readProcess(pid, "mountinfo").includes(basename(root)))
    .map((pid) => /^State:\s+(\w)/m.exec(readProcess(pid, "status"))?.[1]);

/** The gateway answers 404 here to the session's token, and 401 to any other. */
function askGateway(root, token) {
  const socketPath = join(
    root,
    readdirSync(root).find((name) => /^socket_.*\.sock$/.test(name)),
  );
  return new Promise((resolve) =>
    request({ socketPath, agent: false, headers: { authorization: `Bearer ${token}` } })
      .on("response", (response) => resolve(response.resume().statusCode))
      .on("error", ({ code }) => resolve(code))
      .end(),
  );
}

test("kill -9 of the worker ends a frozen agent and its detached child, and the session's token with them", async () => {
  const linger = shell(`
    setsid sh -c 'while echo >> /tmp/ticks; do sleep 0.1; done' </dev/null >/dev/null 2>&1 &
    cat /proc/[0-9]*/environ 2>/dev/null | grep -aoE 'proofline-[0-9a-f]{48}' | head -1 > /tmp/token`);
  const run = await aTrivialRun({
    executor: () => [linger, never],
    peer_reviewer: ({ nth }) => [nth === 0 ? never : peerReview("approved")],
  });
  const worker = await aWorkerProcess();
  await run.reaches("executor", 2);
  await until("the child", () => sessionWith("tmp/ticks") !== undefined);
  const root = sessionWith("tmp/ticks");
  const token = readFileSync(join(root, "tmp/token"), "utf8").trim();
  expect(await askGateway(root, token)).toBe(404);
  await run.post("tasks/T1/peer-review");
  await run.reaches("peer_reviewer");
  expect(statesIn(root)).toContain("T");

  await worker.kill();

  await until("every process of the session to end", () => statesIn(root).length === 0);
  expect(await askGateway(root, token)).toBe("ECONNREFUSED");
  await expireLeases();
  await aWorkerProcess();
  await run.waitFor(() => run.model.sessions("executor")[1]?.turns >= 2);
  expect(existsSync(root)).toBe(false);
  expect(await askGateway(sessionWith("tmp/token"), token)).toBe(401);
});

test("on a full disk a worker says so, spends no attempt and takes no work, and it goes on once there is room", async () => {
  const filled = aLatch();
  const run = await aTrivialRun({ executor: () => [after(filled.opened, write(MULTIPLY)), done()] });
  const disk = aFolder();
  // Sessions and repositories are on 128 MB that only the worker sees. The CLIs' copies would not fit there.
  const mount = `mount -t tmpfs -o size=128m,mode=711 disk "$1" && cp -a "$2" "$1" && ln -s "$3" "$1/tools" && shift 3 &&
                 exec setpriv --inh-caps=-all --ambient-caps=-all "$@"`;
  const unshare = ["unshare", "--mount", ...(isRoot ? [] : ["--map-current-user", "--keep-caps"])];
  const worker = await aWorkerProcess({
    prefix: [...unshare, "sh", "-c", mount, "sh", disk, config().repositoryDir, aFolder()],
    env: { PROOFLINE_DATA_DIR: disk },
  });
  await asOwner(`DELETE FROM "Worker"`);
  await run.reaches("executor");

  const filler = `/proc/${worker.pid}/root${disk}/filler`;
  const noSpace = await writeFile(filler, Buffer.alloc(128 * 1024 * 1024)).catch((error) => error);
  filled.open();

  const notices = async () => (await run.events()).filter(({ type }) => type === "notice").map(({ text }) => text);
  await run.waitFor(async () => (await notices()).some((text) => text.includes("The worker's disk is full")));
  await until("health to fail", async () => !(await checkHealth()).worker);
  expect(run.model.sessions("executor")).toHaveLength(1);
  expect(explain(noSpace).message).toMatch(/^The server's disk is full/);

  rmSync(filler);
  expect((await run.verified()).tasks[0].attempts).toBe(1);
  expect((await checkHealth()).ok).toBe(true);
});
