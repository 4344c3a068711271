import { after, say } from "@/lib/scripted-model/steps";
import { aLatch } from "@/test/runs/harness/fixture";
import { expectAccessible } from "./support/accessibility";
import { button } from "./support/screens";
import { expect, test } from "./support/test";

const paletteOf = (page) => page.getByRole("dialog", { name: "Commands" });
const option = (page, name) => paletteOf(page).getByRole("option", { name });

async function search(page, text) {
  await page.keyboard.press("Control+K");
  await expect(paletteOf(page).getByRole("combobox")).toBeFocused();
  await page.keyboard.type(text);
}

async function command(page, text, name) {
  await search(page, text);
  await expect(option(page, name).first()).toHaveAttribute("aria-selected", "true");
  await page.keyboard.press("Enter");
}

test("the palette goes anywhere and steers a run by keyboard, and offers each role only what it may do", async ({
  page,
  person,
  aMember,
  aRun,
}) => {
  const run = await aRun({ vendors: ["openai"], model: { triage: () => [after(aLatch().opened, say(""))] } });
  const other = await person.api.createOrganisation({ name: "Night shift" });
  const home = `/orgs/${person.orgId}`;
  const status = page.getByRole("main").getByRole("status").first();

  await page.goto(home);
  await button(page, "Commands").click();
  await expect(option(page, "arithmetic")).toHaveCount(2);
  await expectAccessible(page, "palette");
  await page.keyboard.type("no such (thing");
  await expect(paletteOf(page).getByRole("status")).toContainText("Nothing matches");
  await expectAccessible(page, "palette-without-matches");
  await page.keyboard.press("Escape");
  await expect(button(page, "Commands")).toBeFocused();

  for (const [text, name, path] of [
    ["night", "Night shift", `/orgs/${other.id}`],
    ["tokens", "Personal tokens", "/account/tokens"],
  ]) {
    await command(page, text, name);
    await expect(page).toHaveURL(path);
    await page.goBack();
    await expect(page.getByRole("link", { name: "arithmetic", exact: true }).first()).toBeVisible();
  }
  for (const [text, name, path] of [
    ["new pro", "New project", `${home}/new`],
    ["BUDGET", "Budget and usage", `${home}/budget`],
    ["settings arith", "Settings", `/projects/${run.project.id}/settings`],
    ["multiply", "multiply", run.path],
  ]) {
    await command(page, text, name);
    await expect(page).toHaveURL(path);
  }

  await expect(status).toHaveText("Running");
  await command(page, "history", "Show History");
  await expect(page.getByRole("tab", { name: "History" })).toHaveAttribute("aria-selected", "true");
  await command(page, "write", "Write to the lead");
  await expect(page.getByLabel("Message to the lead")).toBeFocused();
  await command(page, "pause", "Pause now");
  await expect(status).toHaveText("Paused");
  await expect(page.getByLabel("Message to the lead")).toBeFocused();

  const viewer = (await aMember("viewer")).page;
  await viewer.emulateMedia({ colorScheme: "dark" });
  await viewer.setViewportSize({ width: 390, height: 844 });
  await viewer.goto(run.path);
  await expect(viewer.getByRole("tab", { name: "Proof" })).toBeVisible();
  await button(viewer, "Commands").click();
  await expect(option(viewer, "Members")).toBeAttached();
  await expect(option(viewer, /Resume|Cancel|Write to|New project|Settings|Audit/)).toHaveCount(0);
  await expectAccessible(viewer, "palette-on-a-phone");

  await command(page, "resume", "Resume");
  await expect(status).toHaveText("Running");
  await command(page, "cancel", "Cancel run");
  const question = page.getByRole("dialog", { name: "Cancel this run?" });
  await expect(question).toBeVisible();
  await expectAccessible(page, "palette-asking");
  await button(question, "Keep it").click();
  expect((await person.api.getRun(run.id)).status).toBe("running");
  await command(page, "cancel", "Cancel run");
  await button(question, "Cancel the run").click();
  await expect(status).toHaveText("Cancelled");
});
