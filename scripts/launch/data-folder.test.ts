import { chmodSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { aFolder } from "@/test/setup/launcher";
import { isRoot } from "../support/programs";
import { claimDataFolder } from "./data-folder";
import { loadSecrets } from "./secrets";

const modeOf = (path) => statSync(path).mode & 0o777;

test("a new data folder can be passed through but not listed, and cannot be claimed twice", () => {
  const folder = join(aFolder(), "deep", "data");

  claimDataFolder(folder);

  expect(modeOf(folder)).toBe(0o711);
  expect(() => claimDataFolder(folder)).toThrow(/^Proofline is already running/);
});

test("a file in the data folder's place is refused by the setting's name", () => {
  const file = join(aFolder(), "file");
  writeFileSync(file, "");

  expect(() => claimDataFolder(file)).toThrow(/^PROOFLINE_DATA_DIR must be a folder/);
});

test.runIf(isRoot)("under root, a closed folder above the data folder is named", () => {
  const home = aFolder();
  chmodSync(home, 0o700);

  expect(() => claimDataFolder(join(home, "share", "data"))).toThrow(`PROOFLINE_DATA_DIR is inside ${home},`);
});

test("secrets are private, made once, and differ between data folders", () => {
  const folder = aFolder();

  const secrets = loadSecrets(folder);

  expect(modeOf(join(folder, "secrets.json"))).toBe(0o600);
  expect(loadSecrets(folder)).toEqual(secrets);
  expect(loadSecrets(aFolder()).encryptionKey).not.toBe(secrets.encryptionKey);
});

test("damaged or lost secrets are never replaced while there is data that needs them", () => {
  const folder = aFolder();
  const file = join(folder, "secrets.json");
  mkdirSync(join(folder, "postgres"));
  writeFileSync(file, "{");

  expect(() => loadSecrets(folder)).toThrow(/Restore it/);
  expect(readFileSync(file, "utf8")).toBe("{");
  rmSync(file);
  expect(() => loadSecrets(folder)).toThrow(/Restore it/);
});
