import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { createApi } from "@/lib/client/api";
import { expectAccessible } from "./support/accessibility";
import { aProject } from "./support/runs";
import { button } from "./support/screens";
import { expect, test } from "./support/test";

test("a limited token is made on the tokens page, and connects an editor at the address shown there", async ({
  page,
  person,
  baseURL,
}) => {
  await person.api.createProject(person.orgId, { name: "Shop" });
  await page.goto("/account/tokens");
  await button(page, "New token").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Token name").fill("Editor");
  await dialog.getByLabel("Works in").selectOption(person.orgId);
  await dialog.getByLabel("Access").selectOption("Read-only");
  await dialog.getByLabel("Expires").selectOption("In a week");
  await expectAccessible(page, "token-limits");
  await button(dialog, "Make token").click();
  const token = await dialog.locator("pre").innerText();
  await button(dialog, "Done").click();

  await expect(page.getByRole("listitem").filter({ hasText: "Editor" })).toContainText(/Read-only.*Expires.*Only in /);
  await expectAccessible(page, "tokens");
  await expect(createApi({ baseUrl: baseURL, token }).createProject(person.orgId, { name: "No" })).rejects.toThrow(
    "can only read",
  );

  await page.getByRole("radio", { name: "Other" }).click();
  const address = new URL(await page.locator("pre").last().innerText());
  const client = new Client({ name: "editor", version: "1" });
  await client.connect(
    new StreamableHTTPClientTransport(address, { requestInit: { headers: { authorization: `Bearer ${token}` } } }),
  );
  expect((await client.callTool({ name: "find_projects", arguments: {} })).content[0].text).toContain("Shop");
  await client.close();
});

test("the reference is open to all, loads nothing from elsewhere, and is read by keyboard", async ({
  page,
  baseURL,
}) => {
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto("/docs/api");
  await expect(page.getByRole("heading", { name: "Runs", exact: true })).toBeVisible();
  await expectAccessible(page, "api-reference");

  await page.getByLabel("Search routes").fill("start a run");
  await page.locator("summary", { hasText: "/projects/{id}/runsStart a run" }).press("Enter");
  await expect(page.getByText("Idempotency-Key")).toBeVisible();
  await page
    .locator("summary", { hasText: /^budget/ })
    .first()
    .press("Enter");
  await expect(page.getByText("optional: number (at most 1,000,000)")).toBeVisible();
  await expectAccessible(page, "api-route");
  expect([...origins]).toEqual([new URL(baseURL).origin]);
});

test("a path with a broken escape is refused as invalid", async ({ request }) => {
  for (const path of ["/api/v1/runs/%E0%A4%A", "/runs/%zz", "/git/%ff.git/info/refs"]) {
    expect((await request.get(path)).status(), path).toBe(400);
  }
  expect((await (await request.get("/api/v1/runs/%")).json()).error.code).toBe("invalid");
});

test("a message whose answer is lost is sent once, and the oldest run is within reach", async ({
  page,
  person,
  aModel,
}) => {
  const { api, orgId } = person;
  const model = await aModel();
  await api.setProvider(orgId, "openai", { apiKey: model.key, baseUrl: model.url });
  const project = await aProject(person);
  const oldest = await api.startRun(project.id, { brief: "The oldest brief" });
  await api.pauseRun(oldest.id);

  const keys = [];
  await page.route("**/messages", async (route) => {
    keys.push(route.request().headers()["idempotency-key"]);
    const response = await route.fetch();
    await (keys.length === 1 ? route.abort() : route.fulfill({ response }));
  });
  await page.goto(`/runs/${oldest.id}`);
  const composer = page.getByRole("textbox", { name: /lead/i });
  await composer.fill("Are you there?");
  await composer.press("Enter");
  await expect.poll(() => keys).toEqual([expect.any(String), expect.any(String)]);
  expect(keys[1]).toBe(keys[0]);
  expect((await api.getRun(oldest.id)).messages.filter(({ from }) => from === "user")).toHaveLength(1);

  await api.cancelRun(oldest.id);
  await api.cancelRun((await api.startRun(project.id, { brief: "A later brief" })).id);
  // Pages of one run spare the test fifty more.
  await page.route(/\/api\/v1\/.*\/runs(\?|$)/, (route) => {
    const url = new URL(route.request().url());
    url.searchParams.set("limit", "1");
    return route.continue({ url: url.href });
  });
  for (const path of [`/orgs/${orgId}`, `/projects/${project.id}`]) {
    await page.goto(path);
    await expect(button(page, "Show earlier runs")).toBeVisible();
    await expect(page.getByText("The oldest brief")).toBeHidden();
    await button(page, "Show earlier runs").click();
    await expect(page.getByText("The oldest brief")).toBeVisible();
    await expect(button(page, "Show earlier runs")).toBeHidden();
  }
});
