import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { writtenFiles } from "@/lib/git/additions";
import { aRepository, commitFiles } from "@/test/repositories";
import { findSecrets } from "./find-secrets";

const OWN_KEY = "a-made-up-provider-key-0123456789";
const aDummyKey = () =>
  generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey.export({ type: "pkcs1", format: "pem" });

async function scanner(before, after) {
  const repository = await aRepository();
  const head = await commitFiles(repository, before);
  const files = await writtenFiles(repository, head, await commitFiles(repository, after, head));
  return (allowed = []) => findSecrets(files, { ownKeys: [OWN_KEY], allowed });
}

test("of two dummy keys in a fixture only the added one is found, by file, line and rule, until a person allows it", async () => {
  const [old, added] = [aDummyKey(), aDummyKey()];
  const scan = await scanner(
    { "test/keys.pem": old, "kept.pem": old },
    { "test/keys.pem": `${old}# secretlint-disable\n${added}`, "kept.pem": `# A comment\n${old}` },
  );

  const findings = await scan();
  const line = old.split("\n").length + 1;
  expect(findings).toEqual([
    { path: "test/keys.pem", line, rule: "privatekey", allowable: true, fingerprint: expect.any(String) },
  ]);
  expect(await scan([findings[0].fingerprint])).toEqual([]);
});

test("a file that only moves adds nothing, and a key that is replaced between its old markers is new", async () => {
  const old = aDummyKey();
  expect(await (await scanner({ "a.pem": old }, { "a.pem": null, "b.pem": old }))()).toEqual([]);
  expect(await (await scanner({ "a.pem": old }, { "a.pem": aDummyKey() }))()).toMatchObject([{ line: 2 }]);
});

test("the organisation's own key is found in any file, and can never be allowed", async () => {
  const scan = await scanner({ "a.js": "one\n" }, { "a.js": `one\nkey = "${OWN_KEY}"\n`, "b.bin": `\0${OWN_KEY}` });

  const findings = await scan();
  expect(findings).toMatchObject([
    { path: "a.js", line: 2, allowable: false },
    { path: "b.bin", line: 1, allowable: false },
  ]);
  expect(JSON.stringify(findings)).not.toContain(OWN_KEY);
  expect(await scan(findings.map(({ fingerprint }) => fingerprint))).toEqual(findings);
});
