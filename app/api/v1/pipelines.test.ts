import { expect, test } from "vitest";
import { MAX_PIPELINES } from "@/lib/contracts/pipelines";
import { aPerson, aProject, aProvider } from "@/test/accounts";
import { aRole } from "@/test/core/pipeline";
import { call } from "@/test/web";

async function someSettings() {
  const person = await aPerson();
  const project = await aProject(person);
  const path = `/projects/${project.id}/pipelines`;
  return {
    person,
    project,
    send: (method, rest, body?) => call(person, method, path + rest, body),
    save: (name, roles = [aRole("build")]) =>
      call(person, "PUT", `${path}/${name}`, { source: JSON.stringify({ name, roles }) }),
    offered: async () =>
      (await call(person, "GET", path)).body.pipelines.map(({ name, origin }) => `${name} ${origin}`),
  };
}

test("a project adds pipelines, edits and restores presets, and each change is audited", async () => {
  const { person, send, save, offered } = await someSettings();

  await save("own");
  await save("feature");
  await send("PATCH", "", { default: "own" });
  expect(await offered()).toEqual(["feature edited", "bug-fix preset", "documentation preset", "own project"]);
  expect((await send("DELETE", "/own")).body.error.message).toContain("Make another the default first");

  await send("DELETE", "/feature");
  expect((await offered())[0]).toBe("feature preset");
  expect((await send("DELETE", "/feature")).status).toBe(409);
  const { body } = await call(person, "GET", `/orgs/${person.orgId}/audit?action=project.pipelines`);
  expect(body.entries).toHaveLength(4);
});

test("a flawed pipeline, another's name and one too many are refused with the cause", async () => {
  const { send, save, offered } = await someSettings();
  const message = async (response) => (await response).body.error.message;
  const source = JSON.stringify({ name: "own", roles: [aRole("a")] });

  expect(await message(save("own", [aRole("a", { depends_on: ["b"] })]))).toMatch(/^Line 1: .*no role "b"/);
  expect(await message(send("PUT", "/other", { source }))).toContain("The definition is of own");
  expect(await message(send("PATCH", "", { default: "own" }))).toContain("no pipeline called own");
  for (let count = (await offered()).length; count < MAX_PIPELINES; count++) await save(`own-${count}`);
  expect(await message(save("own"))).toContain(`at most ${MAX_PIPELINES}`);
  expect((await save("own-3")).status).toBe(200);
});

test("every run fixes the project's default unless it names another, and an unknown one starts nothing", async () => {
  const { person, project, send } = await someSettings();
  await aProvider(person);
  await send("PATCH", "", { default: "bug-fix" });
  const start = (fields) => call(person, "POST", `/projects/${project.id}/runs`, { brief: "Add search", ...fields });
  const fixed = async (fields) => (await call(person, "GET", `/runs/${(await start(fields)).body.id}/boards`)).body;

  expect(await fixed({})).toMatchObject({ pipeline: { name: "bug-fix" }, askBeforeApply: false, boards: [] });
  expect((await fixed({ pipeline: "documentation" })).pipeline.name).toBe("documentation");
  expect((await start({ pipeline: "unknown" })).status).toBe(400);
  expect((await call(person, "GET", `/projects/${project.id}/runs`)).body.runs).toHaveLength(2);
});

test("a default whose prompt holds a character that cannot be stored keeps no run from starting", async () => {
  const { person, project, save } = await someSettings();
  await aProvider(person);
  await save("feature", [aRole("build", { prompt: "Split at \0." })]);

  const { body } = await call(person, "POST", `/projects/${project.id}/runs`, { brief: "Add search" });

  expect(body).toMatchObject({ status: "running" });
});
