import { expect, test } from "vitest";
import { repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { aPerson, aProject } from "@/test/accounts";
import { pushToMain } from "@/test/runs/harness";
import { call } from "@/test/web";

async function aProjectsApi() {
  const person = await aPerson();
  const { id } = await aProject(person);
  const send = (method, path, body?) => call(person, method, `/projects/${id}${path}`, body);
  return { person, id, send, view: async () => (await send("GET", "/environment")).body };
}

test("the environment shows what the repository asks for beside the settings, each of which changes alone and is audited", async () => {
  const { person, id, send, view } = await aProjectsApi();
  await pushToMain(repositoryOf(person.orgId, id), { ".nvmrc": "22", ".env.example": "REDIS_URL=redis://localhost" });

  await send("PATCH", "", { setup: "true", services: ["postgres"] });
  await send("PATCH", "", { toolchains: { node: "24" }, setup: "true" });

  expect(await view()).toMatchObject({
    settings: { setup: "true", services: ["postgres"], toolchains: { node: "24" } },
    pins: [{ tool: "node", version: "22", source: ".nvmrc" }],
    suggestions: [{ service: "redis" }],
  });
  const entries = await inOrganisation(person.orgId, (tx) =>
    tx.auditEntry.findMany({ where: { action: "project.environment" }, orderBy: { serial: "asc" } }),
  );
  expect(entries.map(({ summary }) => summary)).toEqual([
    "Project: Changed the setup script",
    "Project: Set the services to Postgres",
    "Project: Set the toolchains to Node 24",
  ]);
});

test("settings that could never work are refused with the cause", async () => {
  const { send } = await aProjectsApi();
  const refusalOf = async (change) => (await send("PATCH", "", change)).body.error.message;
  const serviceAt = (port) => ({ name: "own", command: "true", port });

  expect(await refusalOf({ toolchains: { node: "newest" } })).toContain('"newest" is not a version');
  expect(await refusalOf({ services: ["mysql"] })).toContain('"postgres", "redis" or');
  expect(await refusalOf({ services: ["postgres", serviceAt(5432)] })).toContain("same port");
  expect(await refusalOf({ services: [serviceAt(4141)] })).toContain("Proofline's own");
  expect(await refusalOf({ leftOut: [{ kind: "install", command: "npm ci" }] })).toContain("cannot be left out");
});

test("a secret is stored encrypted, keeps its value when only its sessions change, and can never be read back", async () => {
  const { person, send, view } = await aProjectsApi();
  const set = (variable) => send("PUT", "/environment/variables", { name: "KEY", sessions: ["check"], ...variable });

  await set({ value: "made-up-secret" });
  await set({ sessions: ["agent"] });
  await set({ name: "MODE", value: "made-up-mode", secret: false });

  expect((await set({ secret: false })).status).toBe(400);
  expect((await view()).variables).toMatchObject([
    { name: "KEY", value: null, sessions: ["agent"], unreadable: false },
    { name: "MODE", value: "made-up-mode" },
  ]);
  const stored = await inOrganisation(person.orgId, async (tx) => [
    await tx.project.findMany(),
    await tx.auditEntry.findMany(),
  ]);
  expect(JSON.stringify(stored)).not.toContain("made-up");
});
