import { expectAccessible } from "./support/accessibility";
import { startProduct } from "./support/product";
import { button, submitSignUp } from "./support/screens";
import { expect, test } from "./support/test";

let product;

test.beforeAll(async () => {
  product = await startProduct((port) => ({ PROOFLINE_URL: `http://proofline.test:${port}` }));
});

test.afterAll(() => product?.discard());

test("over plain HTTP, a person signs up, starts the demo and copies the clone address", async ({ page }) => {
  await page.goto(`${product.url}/sign-up`);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await submitSignUp(page);

  await button(page, "Watch the demo").click();
  await expect(page.getByText("Only the model’s replies are scripted.")).toBeVisible();
  await expectAccessible(page, "demo");

  await page.getByRole("banner").locator("a[href^='/projects/']").click();
  await button(page, "Copy the clone address").click();

  // The page cannot read the clipboard here, so the proof is a paste.
  await page.getByRole("link", { name: "New project" }).first().click();
  const field = page.getByLabel("What do you want built?");
  await field.press("Control+V");
  await expect(field).toHaveValue(new RegExp(`^${product.url}/git/\\S+$`));
});

test("at another address than the public one, the page and the refusal both name the setting", async ({ page }) => {
  await page.goto(`${product.localUrl}/sign-up`);
  const warning = page.getByRole("complementary", { name: "Address warning" });
  await expect(warning).toContainText(`PROOFLINE_URL=${product.localUrl}`);
  await expect(warning.getByRole("link")).toHaveAttribute("href", product.url);

  await submitSignUp(page);
  await expect(page.getByRole("main").getByRole("alert")).toContainText("PROOFLINE_URL");
  await expectAccessible(page, "wrong-address");
});
