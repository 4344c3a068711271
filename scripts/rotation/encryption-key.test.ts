import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { provisionsOf, sealVariable } from "@/lib/engine/environment/settings";
import { loadProvider } from "@/lib/engine/providers";
import { config } from "@/lib/platform/config";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { openSecret, sealSecret } from "@/lib/platform/secrets";
import { aPerson, aProject, aProvider } from "@/test/accounts";
import { aFolder } from "@/test/setup/launcher";
import { withConnection } from "../database/connection";
import { claimDataFolder } from "../launch/data-folder";
import { loadSecrets, newSecret, saveSecrets } from "../launch/secrets";
import { readSettings } from "../launch/settings";
import { rotateEncryptionKey } from "./encryption-key";
import { sealedColumns } from "./reseal";
import { rotateDatabasePassword, rotateRedisPassword, rotateSignInSecret } from "./stored-secrets";

const { TEST_OWNER_DATABASE_URL: DATABASE_URL, PROOFLINE_ENCRYPTION_KEY: OLD_KEY } = process.env;
const OWNER = ["an owner"];

const useKeys = (...keys) => void (config().encryptionKeys = keys.map((key) => Buffer.from(key, "hex")));

const rotate = (key, fallback?) =>
  rotateEncryptionKey(
    readSettings({ DATABASE_URL, PROOFLINE_ENCRYPTION_KEY: key, PROOFLINE_FALLBACK_ENCRYPTION_KEY: fallback }),
  );

/** A secret in every encrypted column. Each that is only text holds the name of its column. */
async function storeSecrets() {
  onTestFinished(async () => {
    useKeys(OLD_KEY);
    await acrossOrganisations((tx) => tx.organisation.deleteMany());
  });
  const person = await aPerson();
  const { orgId } = person;
  const { apiKey } = await aProvider(person);
  const { id: projectId } = await aProject(person);
  const sealed = (column) => sealSecret(column, OWNER);
  const url = "https://example.com/";
  const variable = { type: "variable", name: "TOKEN", secret: true, sessions: "all", value: "a variable's value" };

  await acrossOrganisations(async (tx) => {
    const variables = [sealVariable({ orgId, id: projectId }, variable)];
    await tx.project.update({
      where: { id: projectId },
      data: { variables, sealedImportToken: sealed("Project.sealedImportToken") },
    });
    await tx.privateRegistry.create({
      data: { id: "r", orgId, projectId, url, sealedToken: sealed("PrivateRegistry.sealedToken") },
    });
    await tx.noticeChoice.create({
      data: { orgId, userId: person.id, sealedWebhook: sealed("NoticeChoice.sealedWebhook") },
    });
    await tx.slackChannel.create({ data: { orgId, sealedWebhook: sealed("SlackChannel.sealedWebhook") } });
    await tx.webhook.create({ data: { id: "w", orgId, url, sealedSecret: sealed("Webhook.sealedSecret") } });
    const host = { orgId, projectId, kind: "gitea", pullRequests: "off", autonomy: "full", budgetUsd: 1 };
    await tx.gitHost.create({ data: { ...host, sealedWebhookSecret: sealed("GitHost.sealedWebhookSecret") } });
  });

  return async function expectAllToOpen() {
    expect((await loadProvider(orgId, "anthropic")).apiKey).toBe(apiKey);
    const project = await acrossOrganisations((tx) => tx.project.findUnique({ where: { id: projectId } }));
    expect(provisionsOf(project).variables).toEqual([variable]);
    await withConnection(DATABASE_URL, async (db) => {
      for (const { table, column, isList } of await sealedColumns(db)) {
        if (isList || table === "Provider") continue;
        const { rows } = await db.query(`SELECT "${column}" AS sealed FROM "${table}"`);
        expect(rows.map((row) => openSecret(row.sealed, OWNER))).toEqual([`${table}.${column}`]);
      }
    });
  };
}

test("after a rotation the new key alone opens every encrypted column, and both together do throughout", async () => {
  const expectAllToOpen = await storeSecrets();
  const key = newSecret();

  useKeys(key, OLD_KEY);
  await expectAllToOpen();
  expect(await rotate(key, OLD_KEY)).toMatch(/^Moved 8 stored secrets to the new key\./);
  expect(await rotate(key, OLD_KEY)).toMatch(/^Moved 0 stored secrets/);

  useKeys(key);
  await expectAllToOpen();
  useKeys(OLD_KEY);
  await expect(expectAllToOpen()).rejects.toThrow("cannot be decrypted");
});

test("with the wrong old key, or none, nothing changes and the command fails", async () => {
  const expectAllToOpen = await storeSecrets();

  await expect(rotate(newSecret(), newSecret())).rejects.toThrow("Neither key opens 8 more");
  await expect(rotate(newSecret())).rejects.toThrow("PROOFLINE_FALLBACK_ENCRYPTION_KEY to the old");

  await expectAllToOpen();
});

test("a rotation of the data folder's key that was interrupted is finished with the same new key", async () => {
  const expectAllToOpen = await storeSecrets();
  const folder = aFolder();
  writeFileSync(join(folder, "proofline.lock"), "");
  const key = newSecret();
  saveSecrets(folder, { ...loadSecrets(folder), encryptionKey: key, fallbackEncryptionKey: OLD_KEY });

  await rotateEncryptionKey(readSettings({ DATABASE_URL, PROOFLINE_DATA_DIR: folder }));

  expect(loadSecrets(folder).encryptionKey).toBe(key);
  expect(loadSecrets(folder).fallbackEncryptionKey).toBeUndefined();
  useKeys(key);
  await expectAllToOpen();
});

test("a secret is not rotated under a running Proofline, nor where the operator sets it", async () => {
  const folder = aFolder();
  claimDataFolder(folder);
  const before = loadSecrets(folder);
  const own = { DATABASE_URL, REDIS_URL: process.env.REDIS_URL, PROOFLINE_SIGN_IN_SECRET: newSecret() };

  expect(() => rotateSignInSecret(readSettings({ PROOFLINE_DATA_DIR: folder }))).toThrow("already running");
  expect(() => rotateSignInSecret(readSettings(own))).toThrow("comes from PROOFLINE_SIGN_IN_SECRET");
  expect(() => rotateRedisPassword(readSettings(own))).toThrow("comes from REDIS_URL");
  await expect(rotateDatabasePassword(readSettings(own))).rejects.toThrow("comes from DATABASE_URL");
  expect(loadSecrets(folder)).toEqual(before);
});
