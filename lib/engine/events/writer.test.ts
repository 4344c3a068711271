import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { until } from "@/scripts/support/until";
import { storedEvents, upTo } from "@/test/event-log";
import { startRelay } from "@/test/relay";
import { aBareOrganisation, aStoredRun } from "@/test/stored-run";
import { appendEvents } from "./append";
import { MAX_EVENT_TEXT } from "./backlog";
import { createEventWriter } from "./writer";

const database = await startRelay(process.env.DATABASE_URL);
process.env.DATABASE_URL = database.url;
afterAll(() => database.stop());

let run, phaseId, onStale, writer;
beforeEach(async () => {
  run = await aStoredRun(await aBareOrganisation());
  phaseId = (await run.add("phase", { leaseToken: "current" })).id;
  onStale = vi.fn();
  writer = createEventWriter({ ...run, phaseId, token: "current" }, onStale);
});

const output = (text) => ({ type: "check.output", text });
const storedTexts = async () => (await storedEvents(run)).map((event) => event.text);
const endLease = (tx) => tx.phase.update({ where: { id: phaseId }, data: { leaseToken: null } });

test("the first event is written at once, and adjacent text that arrives meanwhile is joined", async () => {
  for (const text of ["a", "b", "c"]) writer.write(output(text));
  for (const text of ["d", "", "e"]) writer.write({ type: "agent.text", text });
  for (const text of ["f", "g"]) writer.write({ type: "notice", text });
  await writer.flush();

  expect(await storedTexts()).toEqual(["a", "bc", "de", "f", "g"]);
  expect((await storedEvents(run)).map((event) => event.phaseId)).toEqual(Array(5).fill(phaseId));
});

test("50,000 lines arrive in order, in events of whole lines and bounded size", async () => {
  const lines = upTo(50_000).map((number) => `line ${number} of a very talkative test suite\n`);
  let waits = 0;

  for (const line of lines) {
    const room = writer.write(output(line));
    if (room) waits += 1;
    await room;
  }
  await writer.flush();

  const texts = await storedTexts();
  expect(texts.join("")).toBe(lines.join(""));
  expect(texts.filter((text) => text.length > MAX_EVENT_TEXT || !text.endsWith("\n"))).toEqual([]);
  expect(texts.length).toBeLessThan(500);
  expect(waits).toBeGreaterThan(0);
  expect(waits).toBeLessThan(10);
});

test("one huge line is cut between characters", async () => {
  const line = `x${"🎉".repeat(MAX_EVENT_TEXT)}`;

  writer.write(output(line));
  await writer.flush();

  const texts = await storedTexts();
  expect(texts).toHaveLength(3);
  expect(texts.join("")).toBe(line);
});

test("once the lease is gone, the writer says so once and stores nothing more", async () => {
  writer.write(output("kept"));
  await writer.flush();
  await inOrganisation(run.orgId, endLease);

  writer.write(output("refused"));
  await writer.write(output("x".repeat(1_000_000)));
  writer.write(output("dropped"));
  await writer.flush();

  expect(await storedTexts()).toEqual(["kept"]);
  expect(onStale).toHaveBeenCalledOnce();
});

test("a batch that races the decision that ends its phase never lands after it", async () => {
  await inOrganisation(run.orgId, async (tx) => {
    await tx.$executeRaw`SELECT 1 FROM "Run" WHERE id = ${run.runId} FOR UPDATE`;
    await endLease(tx);
    await appendEvents(tx, run, [{ type: "notice", text: "Cancelled" }]);

    writer.write(output("too late"));
    await until("the writer to wait for this transaction", async () => {
      const waiting = await tx.$queryRaw`SELECT pid FROM pg_locks WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid))`;
      return waiting.length > 0;
    });
  });
  await writer.flush();

  expect(await storedTexts()).toEqual(["Cancelled"]);
  expect(onStale).toHaveBeenCalledOnce();
});

test("a writer does not wait for a decision that holds the run and the phase", async () => {
  await inOrganisation(run.orgId, async (tx) => {
    await tx.$executeRaw`SELECT 1 FROM "Run" WHERE id = ${run.runId} FOR UPDATE`;
    await endLease(tx);

    writer.write(output("in time"));
    await writer.flush();
    await appendEvents(tx, run, [{ type: "notice", text: "Cancelled" }]);
  });

  expect(await storedTexts()).toEqual(["in time", "Cancelled"]);
});

test("what is written during a database outage is stored once it is over", async () => {
  database.goDown();
  writer.write(output("one\n"));
  writer.write(output("two\n"));
  await until("the writer to try again", () => database.refused >= 2);

  database.comeBack();
  await writer.flush();

  expect(await storedTexts()).toEqual(["one\n", "two\n"]);
  expect(onStale).not.toHaveBeenCalled();
});

test("a batch whose commit was never acknowledged is stored once", async () => {
  database.loseReply = "COMMIT";

  writer.write(output("once\n"));
  await writer.flush();

  expect(database.loseReply).toBeNull();
  expect(await storedTexts()).toEqual(["once\n"]);
});
