import { spawn } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { makeFolder, removeFolder } from "@/test/setup/folders";
import { withConnection } from "../database/connection";
import { freePort } from "../support/ports";
import { killIfAlive, readProcess } from "../support/processes";
import { until } from "../support/until";
import { adminUrl, startPostgres } from "./postgres";
import { clusterProcesses } from "./postgres-leftovers";

const parent = makeFolder();
const server = { folder: join(parent, "postgres"), port: await freePort(), password: "made-up", disposable: true };
const rowsOf = (sql) => withConnection(adminUrl(server), async (db) => (await db.query(sql)).rows);
let postgres;

beforeAll(async () => {
  vi.stubEnv("LANG", "C").stubEnv("LC_ALL", "C");
  postgres = await startPostgres(server);
  await rowsOf("CREATE TABLE kept AS SELECT 'a🙂b' AS text");
});

afterAll(async () => {
  await postgres.stop();
  removeFolder(parent);
});

test("a cluster first made under LANG=C is UTF-8, and cuts text between characters", async () => {
  expect(await rowsOf("SHOW server_encoding")).toEqual([{ server_encoding: "UTF8" }]);
  expect(await rowsOf("SELECT left(text, 2) FROM kept")).toEqual([{ left: "a🙂" }]);
});

test("its folder is private, and it lets nobody in without the password", async () => {
  const guess = adminUrl({ ...server, password: "wrong" });

  expect(statSync(server.folder).mode & 0o077).toBe(0);
  await expect(withConnection(guess, async () => {})).rejects.toThrow(/password authentication failed/);
});

test("after kill -9 of the server alone, its busy backend is ended and the data is there", async () => {
  const busy = rowsOf("DO $$ BEGIN LOOP END LOOP; END $$").catch(() => "ended");
  const isBusy = (pid) => readProcess(pid, "cmdline").includes(" DO");
  await until("a busy backend", () => clusterProcesses(server.folder).some(isBusy));
  killIfAlive(postgres.pid);
  await postgres.ended;

  postgres = await startPostgres(server);

  expect(await busy).toBe("ended");
  expect(await rowsOf("SELECT text FROM kept")).toEqual([{ text: "a🙂b" }]);
});

test("a stranger whose id is in the pid file neither blocks the start nor is signalled", async () => {
  const { uid, gid } = statSync(server.folder);
  const stranger = spawn("sleep", ["600"], { uid, gid });
  onTestFinished(() => void stranger.kill());
  clusterProcesses(server.folder).forEach(killIfAlive);
  await postgres.ended;
  const pidFile = join(server.folder, "postmaster.pid");
  writeFileSync(pidFile, readFileSync(pidFile, "utf8").replace(/^\d+/, String(stranger.pid)));

  postgres = await startPostgres(server);

  expect(await rowsOf("SELECT text FROM kept")).toEqual([{ text: "a🙂b" }]);
  expect(readProcess(stranger.pid, "cmdline")).toContain("sleep");
});
