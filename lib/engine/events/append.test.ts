import { beforeEach, expect, test } from "vitest";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { append, notices, storedEvents, upTo } from "@/test/event-log";
import { aBareOrganisation, aStoredRun } from "@/test/stored-run";
import { appendEvents } from "./append";

let run;
beforeEach(async () => {
  run = await aStoredRun(await aBareOrganisation());
});

test("concurrent writers get numbers without a gap, and each batch stays together", async () => {
  const batches = upTo(30).map((writer) => upTo(5).map((line) => ({ type: "notice", text: `${writer}.${line}` })));

  await Promise.all(batches.map((batch) => append(run, batch)));

  const events = await storedEvents(run);
  expect(events.map((event) => event.seq)).toEqual(upTo(150));
  expect(events.map((event) => event.at)).toEqual(events.map((event) => event.at).toSorted());
  const texts = ` ${events.map((event) => event.text).join(" ")}`;
  for (const batch of batches) expect(texts).toContain(` ${batch.map((event) => event.text).join(" ")}`);
});

test("a transaction that rolls back leaves no gap", async () => {
  const failing = inOrganisation(run.orgId, async (tx) => {
    await appendEvents(tx, run, notices(3));
    throw new Error("The decision failed");
  });
  await expect(failing).rejects.toThrow("The decision failed");

  await append(run, notices(1));

  expect(await storedEvents(run)).toMatchObject([{ seq: 1 }]);
});

test("NUL and lone surrogates are replaced, and all other text is kept", async () => {
  await append(run, [{ type: "notice", text: "a\0b\ud83dc \\u0000 '\"$1 🎉\r\n" }]);

  expect(await storedEvents(run)).toMatchObject([{ text: "a\uFFFDb\uFFFDc \\u0000 '\"$1 🎉\r\n" }]);
});

test("another organisation can neither write to a log nor read it", async () => {
  await append(run, notices(1));
  const stranger = { orgId: await aBareOrganisation(), runId: run.runId };

  await expect(append(stranger, notices(1))).rejects.toThrow("There is no event log");
  expect(await storedEvents(stranger)).toEqual([]);
  expect(await storedEvents(run)).toHaveLength(1);
});
