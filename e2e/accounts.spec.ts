import { freePort } from "@/scripts/support/ports";
import { startMailServer } from "@/test/mail";
import { startOidcProvider } from "@/test/oidc";
import { expectAccessible } from "./support/accessibility";
import { anAccount, join, signedIn } from "./support/people";
import { startProduct } from "./support/product";
import { expect, test } from "./support/test";

let mailbox, oidc, product;

test.beforeAll(async () => {
  test.setTimeout(600_000);
  const port = await freePort();
  [mailbox, oidc] = [await startMailServer(), await startOidcProvider(`http://127.0.0.1:${port}`)];
  product = await startProduct({
    PORT: String(port),
    ...mailbox.environment,
    PROOFLINE_OIDC_ISSUER: oidc.settings.issuer,
    PROOFLINE_OIDC_CLIENT_ID: oidc.settings.clientId,
    PROOFLINE_OIDC_CLIENT_SECRET: oidc.settings.clientSecret,
    PROOFLINE_OIDC_NAME: oidc.settings.name,
  });
});

test.afterAll(async () => {
  await product?.discard();
  oidc.stop();
  await mailbox.stop();
});

const button = (page, name) => page.getByRole("button", { name, exact: true });
const link = (page, name) => page.getByRole("link", { name, exact: true });
const heading = (page, name) => page.getByRole("heading", { name, level: 1 });

/** What a mail scanner does to a link, in a browser that could use it. The button is enabled once scripts have run. */
async function scan(page, address, action) {
  await expect(await page.request.head(address)).toBeOK();
  await expect(await page.request.get(address)).toBeOK();
  await page.goto(address);
  await expect(button(page, action)).toBeEnabled();
  await page.reload();
}

test("an invited person signs up from the mail, joins, changes someone's role and is removed", async ({ page }) => {
  const member = await signedIn(page, product.url);
  const owner = await signedIn(page, product.url, "Owner");
  await join(member, owner, "member");
  const guest = anAccount("Guest");
  await page.goto(`${product.url}/orgs/${owner.orgId}/members`);
  await button(page, "Invite").click();
  await page.getByLabel("Email").fill(guest.email);
  await page.getByLabel("Role", { exact: true }).selectOption("admin");
  await button(page, "Make invitation").click();
  await expect(page.getByRole("dialog")).toContainText("loopback address");
  await expectAccessible(page, "invitation-made");
  const invitation = (await mailbox.next(guest.email, /invited/)).link;

  await page.goto(invitation);
  await expect(heading(page, "This link is for another account")).toBeVisible();
  await button(page, "Switch account").click();
  await expect(heading(page, "Join Owner's organisation")).toBeVisible();
  await expectAccessible(page, "invitation");
  await link(page, "Sign up").click();
  await expect(page.getByLabel("Email")).toHaveValue(guest.email);
  await page.getByLabel("Name").fill(guest.name);
  await page.getByLabel("Password").fill(guest.password);
  await button(page, "Sign up").click();
  await page.waitForURL(invitation);
  await scan(page, invitation, "Accept the invitation");
  await button(page, "Accept the invitation").click();
  await page.waitForURL(`**/orgs/${owner.orgId}`);

  await owner.api.invite(owner.orgId, { email: "later@example.com", role: "viewer" });
  await link(page, "Members").click();
  await button(page, "Change role of Tester").click();
  await page.getByRole("dialog").getByLabel("Role", { exact: true }).selectOption("viewer");
  await button(page, "Save").click();
  await expect(page.getByRole("listitem").filter({ hasText: "Tester" })).toContainText("Viewer");
  await expectAccessible(page, "members");
  await page.setViewportSize({ width: 390, height: 844 });
  await expectAccessible(page, "members-phone");

  const { members } = await owner.api.listMembers(owner.orgId);
  await owner.api.removeMember(owner.orgId, members.find(({ email }) => email === guest.email).id);
  await expect(heading(page, "You are in no organisation")).toBeVisible();
  await expectAccessible(page, "no-organisation");
});

test("an address is verified, and a password changed and reset, by links that scanning does not spend", async ({
  page,
}) => {
  const person = await signedIn(page, product.url);
  await scan(page, (await mailbox.next(person.email, /Verify/)).link, "Verify my address");
  await button(page, "Verify my address").click();
  await expect(heading(page, "Your address is verified")).toBeVisible();

  await page.goto(`${product.url}/account`);
  await page.getByLabel("Current password").fill(person.password);
  await page.getByLabel("New password").fill("a second password");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Your password is changed")).toBeVisible();
  await page.reload();
  await expect(page.getByText("Verified", { exact: true })).toBeVisible();
  await expectAccessible(page, "account");

  await page.context().clearCookies();
  await page.goto(`${product.url}/sign-in`);
  await link(page, "Forgot your password?").click();
  await expect(button(page, "Send the link")).toBeEnabled();
  await page.getByLabel("Email").fill(person.email);
  await button(page, "Send the link").click();
  await expect(page.getByText("If that address has an account")).toBeVisible();
  await expectAccessible(page, "forgot-password");

  const reset = (await mailbox.next(person.email, /Reset/)).link;
  await scan(page, reset, "Set the password");
  await page.getByLabel("New password").fill("a third password");
  await button(page, "Set the password").click();
  await page.waitForURL(`**/orgs/${person.orgId}`);
  await page.goto(reset);
  await expect(heading(page, "This link no longer works")).toBeVisible();
});

test("signing in through OIDC explains a refusal, and returns to where it began", async ({ page }) => {
  async function signIn(verified) {
    oidc.visitor = { sub: "visitor", name: "Visitor", email: "visitor@example.com", email_verified: verified };
    await page.goto(`${product.url}/account`);
    await expect(button(page, "Sign in")).toBeEnabled();
    await button(page, "Continue with Example ID").click();
  }

  await signIn(false);
  await expect(page.getByText("The provider has not verified your email address")).toBeVisible();
  await expect(button(page, "Continue with GitHub")).toHaveCount(0);
  await expectAccessible(page, "sign-in-refused");

  await signIn(true);
  await expect(heading(page, "Your account")).toBeVisible();
  await expect(page.getByText("You have none, and sign in through a provider")).toBeVisible();
});
