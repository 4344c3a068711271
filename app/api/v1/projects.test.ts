import { readdir } from "node:fs/promises";
import { dirname } from "node:path";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { repositoryOf } from "@/lib/git/repository";
import { config } from "@/lib/platform/config";
import { aPerson, aProject } from "@/test/accounts";
import { call, startWeb } from "@/test/web";

let owner;
beforeEach(async () => {
  owner = await aPerson();
  config().privateHosts = [];
});

const listed = async () => (await call(owner, "GET", `/orgs/${owner.orgId}/projects`)).body.projects;

test("a new project is empty, has a clone address, and is listed in its own organisation only", async () => {
  await aProject(await aPerson());
  const { status, body } = await call(owner, "POST", `/orgs/${owner.orgId}/projects`, { name: "Shop" });

  expect(status).toBe(201);
  expect(body).toMatchObject({
    name: "Shop",
    cloneUrl: `${config().url}/git/${body.id}.git`,
    defaultBranch: null,
    headCommit: null,
    checks: null,
    detectedChecks: [],
  });
  expect((await listed()).map(({ id }) => id)).toEqual([body.id]);
  expect((await call(owner, "GET", `/projects/${body.id}/files`)).body.entries).toEqual([]);
  expect((await call(owner, "GET", `/projects/${body.id}/files?path=src`)).status).toBe(404);
});

test("given checks stay through other changes, until null goes back to detecting them", async () => {
  const { id } = await aProject(owner);
  const change = async (body) => (await call(owner, "PATCH", `/projects/${id}`, body)).body;
  const checks = [{ kind: "test", command: "make test" }];

  await change({ checks });
  expect(await change({ askLead: "always", demo: true })).toMatchObject({ checks, askLead: "always", demo: false });
  expect((await change({ checks: [{ kind: "test", command: "" }] })).error.message).toMatch(/^checks\[0\]\.command: /);
  expect((await change({ checks: [] })).checks).toEqual([]);
  expect(await change({ checks: null })).toMatchObject({ checks: null, askLead: "always" });
});

test.each([
  ["file:///srv/shop.git", /https address/],
  ["https://user:secret@localhost/shop.git", /user name and password/],
])("an import from %s is refused with the cause", async (importUrl, cause) => {
  const { status, body } = await call(owner, "POST", `/orgs/${owner.orgId}/projects`, { name: "Shop", importUrl });

  expect([status, body.error.message]).toEqual([400, expect.stringMatching(cause)]);
});

test("an import that fails leaves neither a project nor a repository", async () => {
  const web = await startWeb();
  onTestFinished(web.close);
  const importUrl = `${web.url.replace("http", "https")}/shop.git`;
  const { body } = await call(owner, "POST", `/orgs/${owner.orgId}/projects`, { name: "Shop", importUrl });

  expect(body.error.message).toContain("PROOFLINE_PRIVATE_HOSTS");
  expect(await listed()).toEqual([]);
  expect(await readdir(dirname(repositoryOf(owner.orgId, "any").path))).toEqual([]);
});
