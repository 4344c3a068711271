import { once } from "node:events";
import { createServer } from "node:http";
import { trivial, WITHOUT_NPM } from "@/test/runs/harness/fixture";
import { expectAccessible } from "./support/accessibility";
import { AGENTS_AT_WORK } from "./support/runs";
import { button, group } from "./support/screens";
import { expect, test } from "./support/test";

let server;
// A sandbox keeps 127.0.0.1 for itself, and sends the rest of loopback to the proxy like any other host.
test.beforeAll(() =>
  once((server = createServer((_, response) => response.end("a tool")).listen(0, "127.0.0.2")), "listening"),
);
test.afterAll(() => void server.close());

test("an admin allows a refused host from the checkpoint, and manages hosts and registries afterwards", async ({
  page,
  aRun,
  aMember,
}) => {
  const host = `127.0.0.2:${server.address().port}`;
  const command = `curl --fail --silent --show-error http://${host}/tool`;
  const run = await aRun({
    vendors: ["openai"],
    model: { triage: trivial },
    settings: { checks: [{ kind: "install", command }, ...WITHOUT_NPM.checks] },
  });
  await run.reaches("waiting");
  const member = (await aMember("member", "Colleague")).page;
  await member.goto(run.path);
  await expect(button(member, "Go on without it")).toBeVisible();
  await expect(button(member, "Allow and retry")).toBeHidden();

  await page.goto(run.path);
  const checkpoint = group(page, "Open checkpoint");
  await expect(checkpoint).toContainText(`refused a connection to ${host}`);
  await expectAccessible(page, "refused-host");
  await button(checkpoint, "Allow and retry").click();
  await expect(checkpoint).toBeHidden(AGENTS_AT_WORK);
  expect((await run.reaches("verified")).tasks[0].attempts).toBe(1);

  await page.goto(`/projects/${run.project.id}/environment`);
  await page.getByLabel("Host to allow").fill("https://files.example");
  await button(page, "Allow").click();
  await expect(page.getByRole("alert").filter({ hasText: "without a scheme" })).toBeVisible();
  await page.getByLabel("Host to allow").fill("*.files.example");
  await button(page, "Allow").click();
  await expect(button(page, "Stop allowing *.files.example")).toBeVisible();
  await page.getByLabel("GitHub downloads").click();
  await button(page, `Stop allowing ${host}`).click();

  await button(page, "Add a registry").click();
  const dialog = page.getByRole("dialog", { name: "Add a private registry" });
  await dialog.getByLabel("Address").fill("https://npm.example");
  await dialog.getByLabel("Scope").fill("@acme");
  await dialog.getByLabel("Token").fill("made-up-token");
  await expectAccessible(page, "registry");
  await button(dialog, "Save").click();
  await expect(dialog).toBeHidden();

  await page.reload();
  await expect(page.getByLabel("GitHub downloads")).toBeChecked();
  await expect(button(page, `Stop allowing ${host}`)).toBeHidden();
  await button(page, "Replace the token").scrollIntoViewIfNeeded();
  await expectAccessible(page, "network");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 844 });
  await button(page, "Replace the token").scrollIntoViewIfNeeded();
  await expectAccessible(page, "network-phone");

  await button(page, "Remove https://npm.example/").click();
  await button(page.getByRole("dialog"), "Remove").click();
  await expect(page.getByText("None. Public packages need no token.")).toBeVisible();
});
