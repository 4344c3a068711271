import { randomBytes } from "node:crypto";
import { expect, test } from "@playwright/test";
import { createApi } from "@/lib/client/api";
import { freePort } from "@/scripts/support/ports";
import { pushFiles } from "./support/git";
import { startNginx } from "./support/nginx";
import { anAccount } from "./support/people";
import { startProduct } from "./support/product";

test.use({ ignoreHTTPSErrors: true });

let product, nginx;

test.beforeAll(async () => {
  const port = await freePort();
  product = await startProduct({ PROOFLINE_URL: `https://127.0.0.1:${port}`, PROOFLINE_SIGN_UP: "invitation" });
  nginx = await startNginx(port, product.localUrl);
});

test.afterAll(async () => {
  await nginx?.stop();
  await product?.discard();
});

test("behind the documented nginx, people sign in, push, and follow a run live", async ({ page, context }) => {
  const account = anAccount();
  const operator = createApi({ baseUrl: product.localUrl });
  const { orgId } = await operator.signUp(account);
  const { token } = await operator.createToken({ ...account, name: "Tests" });
  const api = createApi({ baseUrl: product.localUrl, token });

  await test.step("signing in sets a secure cookie", async () => {
    await page.goto(`${product.url}/orgs/${orgId}`);
    await page.getByLabel("Email").fill(account.email);
    await page.getByLabel("Password").fill(account.password);
    await page.getByRole("button", { name: "Sign in", exact: true }).click();

    await expect(page.getByRole("heading", { name: "Waiting on you" })).toBeVisible();
    await expect(page).toHaveURL(`${product.url}/orgs/${orgId}`);
    expect(await context.cookies()).toContainEqual(
      expect.objectContaining({ name: "__Host-proofline.sign-in", secure: true, httpOnly: true }),
    );
  });

  await test.step("a push larger than nginx's own limit arrives", async () => {
    const { id, cloneUrl } = await api.createProject(orgId, { name: "pushed" });
    expect(cloneUrl).toBe(`${product.url}/git/${id}.git`);

    await pushFiles(cloneUrl, token, { "noise.bin": randomBytes(5_000_000) }, { GIT_SSL_CAINFO: nginx.certificate });
    expect(await api.readPath(id, "noise.bin")).toMatchObject({ size: 5_000_000 });
  });

  await test.step("an event reaches a stream that stays open", async () => {
    const { id } = await api.startDemo(orgId);
    await api.pauseRun(id, { when: "now" });
    await page.evaluate(async (url) => {
      window.received = [];
      window.stream = new EventSource(url);
      window.stream.onmessage = ({ data }) => window.received.push(JSON.parse(data));
      await new Promise((opened) => (window.stream.onopen = opened));
    }, `/api/v1/runs/${id}/events`);

    await api.changeRun(id, { budget: { usd: 77 } });
    await expect
      .poll(() => page.evaluate(() => window.received))
      .toContainEqual(expect.objectContaining({ type: "run.budget", usd: 77 }));
    expect(await page.evaluate(() => window.stream.readyState === EventSource.OPEN)).toBe(true);
  });
});
