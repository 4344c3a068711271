import { deepEqual } from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { get } from "node:http";
import { createApi } from "@/lib/client/api";
import { SILENCE_LIMIT_MS } from "@/lib/client/follow-events";
import { startScriptedModel } from "@/lib/scripted-model";
import { HONEST_MODEL, PROJECT } from "@/test/runs/harness/fixture";
import { expectAccessible } from "./support/accessibility";
import { startFlakyProxy } from "./support/flaky-proxy";
import { pushFiles } from "./support/git";
import { anAccount } from "./support/people";
import { startProduct } from "./support/product";
import { startRun } from "./support/runs";
import { button } from "./support/screens";
import { expect, test } from "./support/test";

// They share one run, which waits for its plan's approval until the last of them gives it.
test.describe.configure({ mode: "serial" });

const METRICS_TOKEN = randomUUID();
const account = anAccount();
let proxy, product, model, token, api, run;

test.beforeAll(async () => {
  proxy = await startFlakyProxy();
  product = await startProduct({
    PROOFLINE_URL: `http://proofline.test:${proxy.port}`,
    PROOFLINE_METRICS_TOKEN: METRICS_TOKEN,
  });
  const baseUrl = (proxy.target = product.localUrl);
  const { orgId } = await createApi({ baseUrl }).signUp(account);
  ({ token } = await createApi({ baseUrl }).createToken(account));
  api = createApi({ baseUrl, token });

  model = await startScriptedModel(HONEST_MODEL);
  await api.setProvider(orgId, "openai", { apiKey: model.key, baseUrl: model.url });
  const project = await api.createProject(orgId, { name: "arithmetic" });
  await pushFiles(project.cloneUrl.replace(product.url, baseUrl), token, PROJECT);
  run = await startRun({ api }, project, { autonomy: "standard" });
  await run.reaches("waiting");
});

test.afterAll(async () => {
  proxy?.stop();
  await product?.discard();
  await model?.stop();
});

async function openRunSignedOut(page) {
  await page.goto(product.url + run.path);
  await page.getByLabel("Email").fill(account.email);
  await page.getByLabel("Password").fill(account.password);
  await button(page, "Sign in").click();
  await expect(statusOf(page)).toHaveText("Waiting");
}

const statusOf = (page) => page.getByRole("main").getByRole("status").first();
const lastSeq = async () => (await api.getRun(run.id)).lastSeq;

async function metric(name) {
  const response = await fetch(`${product.localUrl}/api/metrics`, {
    headers: { authorization: `Bearer ${METRICS_TOKEN}` },
  });
  return Number(new RegExp(`^${name} (.+)$`, "m").exec(await response.text())[1]);
}

test("behind a proxy that answers 502 and later goes silent, the page says so and resumes where it was", async ({
  page,
}) => {
  await page.clock.install();
  await openRunSignedOut(page);
  await expect.poll(proxy.streamCount).toBe(1);

  const beforeOutage = await lastSeq();
  proxy.askedAfter = [];
  proxy.answerBadGateway();
  await api.pauseRun(run.id, { when: "now" });
  await expect(statusOf(page)).toContainText("Reconnecting");
  await expectAccessible(page, "reconnecting");
  // It backs off, so the fourth try comes after more than five seconds.
  await expect.poll(() => proxy.askedAfter.length).toBeGreaterThanOrEqual(4);
  proxy.recover();
  await expect(statusOf(page)).toHaveText("Paused");
  expect(new Set(proxy.askedAfter)).toEqual(new Set([beforeOutage]));

  const beforeSilence = await lastSeq();
  proxy.askedAfter = [];
  proxy.goSilent();
  await page.clock.fastForward(SILENCE_LIMIT_MS);
  await expect(statusOf(page)).toContainText("Reconnecting");
  await expect.poll(() => proxy.askedAfter).toEqual([beforeSilence]);
  await api.resumeRun(run.id);
  proxy.recover();
  await expect(statusOf(page)).toHaveText("Waiting");
});

test("2,000 streams that accept gzip are sent plain and at once, and leave nothing behind when aborted", async () => {
  const [BATCH, THOUSAND] = [50, 1000];
  const headers = { authorization: `Bearer ${token}`, "accept-encoding": "gzip, deflate, br" };
  const url = api.eventsUrl(run.id, (await lastSeq()) - 1);
  const open = () => get(url, { headers, agent: false }).on("error", () => {});

  /** One small event is too little to push itself through a buffer or a compressor. */
  async function openUntilEvent() {
    const request = open();
    const [response] = await once(request, "response");
    // Playwright would record each `expect` as a step, with its stack.
    deepEqual([response.statusCode, response.headers["content-encoding"]], [200, undefined]);
    let text = "";
    await new Promise((resolve) => response.on("data", (chunk) => (text += chunk).includes("data: {") && resolve()));
    return request;
  }

  async function abortUnanswered() {
    const request = open();
    await once(request, "finish");
    request.destroy();
  }

  async function memoryAfterAThousand() {
    for (let opened = 0; opened < THOUSAND; opened += BATCH) {
      const requests = await Promise.all(Array.from({ length: BATCH }, openUntilEvent));
      expect(await metric("proofline_watchers")).toBeGreaterThanOrEqual(BATCH);
      await Promise.all(Array.from({ length: 5 }, abortUnanswered));
      for (const request of requests) request.destroy();
    }
    await expect.poll(() => metric("proofline_watchers")).toBe(0);
    return metric("process_resident_memory_bytes");
  }

  // The heap grows until it is next collected. A compressor that was left behind would add 250 kB a stream for ever.
  const sizes = [await memoryAfterAThousand(), await memoryAfterAThousand()];
  const hasLevelledOff = () => (sizes.at(-1) - sizes.at(-2)) / THOUSAND < 50_000;
  while (!hasLevelledOff() && sizes.length < 6) sizes.push(await memoryAfterAThousand());
  expect(hasLevelledOff(), `Bytes after each thousand: ${sizes}`).toBe(true);
});

test("eight visible run pages over plain HTTP/1.1 all stay live, and leave a connection for Approve", async ({
  page,
  context,
}) => {
  await openRunSignedOut(page);
  const pages = [page];
  while (pages.length < 8) {
    pages.push(await context.newPage());
    await pages.at(-1).goto(product.url + run.path);
  }
  const badgeOf = (tab) => tab.getByRole("link", { name: "Waiting on you" });
  for (const tab of pages) {
    await expect(badgeOf(tab)).toContainText("1");
    await expect(statusOf(tab)).toHaveText("Waiting");
    expect(await tab.evaluate(() => [isSecureContext, document.visibilityState])).toEqual([false, "visible"]);
  }
  await expect.poll(proxy.streamCount).toBe(3);

  // A stream never ends, so a request that had to wait for one would never be answered.
  const answered = page.waitForResponse((response) => response.request().method() === "POST");
  await button(page, "Approve").first().click();
  expect((await answered).ok()).toBe(true);
  await run.until(({ status }) => status !== "waiting");
  await api.cancelRun(run.id);

  for (const tab of pages) {
    await expect(statusOf(tab)).toHaveText("Cancelled");
    await expect(badgeOf(tab)).toBeHidden();
  }
  for (const tab of pages.splice(2)) await tab.close();
  await expect.poll(proxy.streamCount).toBe(2);
});
