import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { aFolder, pathWith, startOptions } from "@/test/setup/launcher";

const UID_MAP_ERROR = "bwrap: setting up uid map: Permission denied";
const LOOPBACK_ERROR = "bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted";

async function refusalOf(settings) {
  const { exitCode, stderr } = await execa("npm", ["start", "--silent"], await startOptions(settings));
  expect(exitCode).toBe(1);
  return stderr;
}

/** bubblewrap fails with `error`, and sudo only records that it was called. */
function aBlockedMachine(error) {
  const record = join(aFolder(), "sudo-was-called");
  const PATH = pathWith({ bwrap: `echo "${error}" >&2; exit 1`, sudo: `touch ${record}` });
  return { PATH, sudoWasCalled: () => existsSync(record) };
}

test("a busy port gets one line that names the setting", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const { port } = server.address();

  expect(await refusalOf({ PORT: String(port) })).toBe(
    `Port ${port} on 127.0.0.1 is in use. Free it, or set PORT to another.`,
  );
});

test("a bad setting gets one line, and nothing is written", async () => {
  const folder = aFolder();

  expect(await refusalOf({ PORT: "eighty", PROOFLINE_DATA_DIR: folder })).toBe(
    "PORT must be a number from 1 to 65535.",
  );
  expect(readdirSync(folder)).toEqual([]);
});

test("a folder that holds other files is not taken as the data folder", async () => {
  const folder = aFolder();
  writeFileSync(join(folder, "thesis.txt"), "");

  expect(await refusalOf({ PROOFLINE_DATA_DIR: folder })).toMatch(/^PROOFLINE_DATA_DIR must be a new or empty .*$/);
  expect(readdirSync(folder)).toEqual(["thesis.txt"]);
});

test("an old git gets one line with the version that is needed", async () => {
  const PATH = pathWith({ git: "echo git version 2.34.1" });

  expect(await refusalOf({ PATH })).toBe("Proofline needs git 2.38 or newer, and this machine has 2.34.");
});

test.each([UID_MAP_ERROR, LOOPBACK_ERROR])("%s: AppArmor is named, with a profile for bubblewrap", async (error) => {
  const { PATH, sudoWasCalled } = aBlockedMachine(error);

  const refusal = await refusalOf({ PATH });

  expect(refusal).toMatch(/^AppArmor stops bubblewrap/);
  expect(refusal).toContain(error);
  expect(refusal).toMatch(/profile proofline-bwrap \S+\/bwrap flags=\(unconfined\) \{ userns, \}/);
  expect(sudoWasCalled()).toBe(false);
});

test("at a terminal the profile is offered, and declining changes nothing", async () => {
  const { PATH, sudoWasCalled } = aBlockedMachine(UID_MAP_ERROR);
  const inTerminal = ["--quiet", "--return", "--command", "npm start --silent", "/dev/null"];

  const { exitCode, stdout } = await execa("script", inTerminal, { ...(await startOptions({ PATH })), input: "n\n" });

  expect(stdout).toMatch(/Run this now\? \[y\/N\].*Nothing was changed/s);
  expect(exitCode).toBe(1);
  expect(sudoWasCalled()).toBe(false);
});

test("another failure of the sandbox is shown as it is, and not blamed on AppArmor", async () => {
  const { PATH } = aBlockedMachine("bwrap: Can't mount proc on /newroot/proc: Operation not permitted");

  const refusal = await refusalOf({ PATH });

  expect(refusal).toMatch(/^A sandbox cannot start here .*Can't mount proc.*$/);
  expect(refusal).not.toContain("AppArmor");
});
