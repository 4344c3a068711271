import { expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { aPerson } from "@/test/accounts";
import { call, handle } from "@/test/web";

const TOKEN = "a-made-up-token-of-enough-characters";

const scrape = (token?) =>
  handle(new Request(`${config().url}/api/metrics`, { headers: token ? { authorization: `Bearer ${token}` } : {} }));

test("metrics are off without a token, and then answer to that token alone", async () => {
  expect((await scrape(TOKEN)).status).toBe(404);
  config().metricsToken = TOKEN;

  for (const wrong of [undefined, "short", (await aPerson()).token]) expect((await scrape(wrong)).status).toBe(401);
  expect((await scrape(TOKEN)).headers.get("content-type")).toMatch(/^text\/plain; version=0\.0\.4/);
});

test("they count the queue, phases and sessions of all organisations, and name no tenant and no id", async () => {
  config().metricsToken = TOKEN;
  const [one, other] = [await aPerson(), await aPerson()];
  const aPhase = (id, { orgId }, fields = {}) => {
    const queuedAt = new Date(Date.now() - 90_000);
    return { id, orgId, kind: "plan", state: "live", spec: {}, faults: 0, queuedAt, ...fields };
  };
  await acrossOrganisations(async (tx) => {
    const running = aPhase("c", one, { leaseToken: "held" });
    await tx.phase.createMany({
      data: [aPhase("a", one), aPhase("b", other), running, aPhase("d", one, { state: "passed" })],
    });
    const session = { orgId: one.orgId, role: "planner", vendor: "google", model: "m", prompt: "" };
    await tx.session.createMany({ data: ["c", "d"].map((id) => ({ ...session, id, phaseId: id })) });
  });
  await call(one, "GET", "/runs/chosen%20by-the-caller");

  const text = await (await scrape(TOKEN)).text();

  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      "proofline_workers 0",
      "proofline_queue_depth 2",
      expect.stringMatching(/^proofline_queue_age_seconds (9|1\d)\d\b/),
      'proofline_phases{kind="plan",status="queued"} 2',
      'proofline_phases{kind="plan",status="running"} 1',
      'proofline_sessions{vendor="google"} 1',
      "proofline_watchers 0",
      "proofline_leases_reclaimed_total 0",
      'proofline_http_request_duration_seconds_count{method="GET",route="/api/v1/runs/{id}",status="404"} 1',
      expect.stringMatching(/^process_resident_memory_bytes \d+/),
    ]),
  );
  expect(text).not.toMatch(new RegExp(`chosen|${one.orgId}`));
});
