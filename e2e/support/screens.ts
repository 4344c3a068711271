import { anAccount } from "./people";

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const group = (scope, name) => scope.getByRole("group", { name, exact: true });
export const openTab = (page, name) => page.getByRole("tab", { name }).click();

/** Sends the sign-up form, which `page` shows already. */
export async function submitSignUp(page) {
  const { name, email, password } = anAccount();
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await button(page, "Sign up").click();
}
