import { PROJECT } from "@/test/runs/harness/fixture";
import { expectAccessible } from "./support/accessibility";
import { aProject } from "./support/runs";
import { button } from "./support/screens";
import { expect, test } from "./support/test";

const FILES = {
  ...PROJECT,
  "package.json": JSON.stringify({ engines: { node: ">=18" }, scripts: { test: "docker compose run tests" } }),
  "compose.yaml": "services:\n  db: { image: postgres }\n  mail: { image: axllent/mailpit, ports: [1025] }\n",
};

test("an admin confirms what the repository suggests, mends a failed build, and stores a secret", async ({
  page,
  person,
}) => {
  const project = await aProject(person, FILES);
  await page.goto(`/projects/${project.id}`);
  await page.getByRole("link", { name: "Environment" }).click();
  await expect(page.getByText("package.json asks for >=18")).toBeVisible();
  const setup = page.getByRole("textbox", { name: "Setup script" });
  async function saveAndBuild() {
    const saved = page.waitForResponse((response) => response.request().method() === "PATCH");
    await button(page, "Save").first().click();
    await saved;
    await button(page, "Build now").click();
  }

  await page.getByRole("checkbox", { name: /Postgres Suggested/ }).check();
  await button(page, "mailpit, from compose.yaml").click();
  await page.getByLabel("Command of service 1").fill("mailpit");
  await page.getByRole("checkbox", { name: /Leave out the test check/ }).check();
  await setup.fill("echo Fetching the tools\nno-such-program");
  await expectAccessible(page, "environment");
  await saveAndBuild();

  await expect(page.getByText("At the step “Run the setup script”.")).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole("region", { name: "The build’s log" })).toContainText(
    "no-such-program: command not found",
  );
  await page.getByRole("heading", { name: "Variables and files" }).scrollIntoViewIfNeeded();
  await expectAccessible(page, "environment-failed");
  await setup.fill("echo Fetching the tools");
  await saveAndBuild();
  await expect(page.getByText(/^Ready, with Node .* and Postgres/)).toBeVisible({ timeout: 60_000 });

  await button(page, "Add a variable").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name", { exact: true }).fill("PAYMENTS_KEY");
  await dialog.getByLabel("Value").fill("made-up-secret");
  await expectAccessible(page, "environment-variable");
  await button(dialog, "Save").click();
  await expect(button(page, "Edit PAYMENTS_KEY")).toBeVisible();

  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 2400 });
  await page.reload();
  await expect(page.getByLabel("Port of service 1")).toHaveValue("1025");
  await expect(page.getByRole("checkbox", { name: /Leave out the test check/ })).toBeChecked();
  await expect(page.getByText("made-up-secret")).toHaveCount(0);
  await expectAccessible(page, "environment-phone");
});
