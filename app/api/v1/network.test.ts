import { expect, test } from "vitest";
import { loadNetwork } from "@/lib/engine/network";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { aPerson, aProject } from "@/test/accounts";
import { call } from "@/test/web";

const TOKEN = "made-up-registry-token";

async function aNetwork() {
  const owner = await aPerson();
  const { id } = await aProject(owner);
  return { owner, id, send: (method, path, body?) => call(owner, method, `/projects/${id}/network${path}`, body) };
}

test("hosts are stored in one spelling, sessions get those of the presets too, and each change is in the audit log", async () => {
  const { owner, id, send } = await aNetwork();
  await send("PATCH", "", { hosts: ["Files.Example:443", "files.example", "old.example"], presets: ["prisma"] });
  const { body } = await send("PATCH", "", { hosts: ["files.example"] });

  expect(body).toEqual({ hosts: ["files.example"], presets: ["prisma"], registries: [] });
  expect((await loadNetwork(owner.orgId, id)).hosts).toEqual(["files.example", "binaries.prisma.sh"]);
  const { entries } = (await call(owner, "GET", `/orgs/${owner.orgId}/audit?action=project.network`)).body;
  expect(entries.map(({ summary }) => summary).sort()).toEqual([
    "Project: Allowed files.example and old.example",
    "Project: Allowed the preset Prisma engines",
    "Project: Stopped allowing old.example",
  ]);
});

test("a token is stored sealed, is never read back, and opens only for its own address", async () => {
  const { owner, id, send } = await aNetwork();
  const { body } = await send("POST", "/registries", { url: "https://npm.example/team", scope: "@acme", token: TOKEN });
  const tokens = async () => (await loadNetwork(owner.orgId, id)).privateRegistries.map(({ token }) => token);

  expect(body.registries).toMatchObject([{ url: "https://npm.example/team/", scope: "@acme" }]);
  expect(
    JSON.stringify([body, await inOrganisation(owner.orgId, (tx) => tx.privateRegistry.findMany())]),
  ).not.toContain(TOKEN);
  expect(await tokens()).toEqual([TOKEN]);
  expect(
    (await send("POST", "/registries", { url: "https://other.example", scope: "@acme", token: TOKEN })).status,
  ).toBe(409);

  await inOrganisation(owner.orgId, (tx) => tx.privateRegistry.updateMany({ data: { url: "https://other.example/" } }));
  expect(await tokens()).toEqual([null]);
  await send("DELETE", `/registries/${body.registries[0].id}`);
  expect(await tokens()).toEqual([]);
});

test("an address that cannot be allowed is refused with the cause", async () => {
  const { send } = await aNetwork();
  const registry = (url) => ["POST", "/registries", { url, token: TOKEN }];
  for (const [request, cause] of [
    [["PATCH", "", { hosts: ["127.0.0.9"] }], "PROOFLINE_PRIVATE_HOSTS"],
    [["PATCH", "", { hosts: ["https://files.example/"] }], "without a scheme"],
    [["PATCH", "", { hosts: Array.from({ length: 101 }, (_, index) => `${index}.example`) }], "100 hosts at most"],
    [registry("https://127.0.0.9/"), "PROOFLINE_PRIVATE_HOSTS"],
    [registry("http://npm.example/"), "unencrypted"],
    [registry("https://me:secret@npm.example/"), "without a user name"],
  ]) {
    expect((await send(...request)).body.error.message).toContain(cause);
  }
});
