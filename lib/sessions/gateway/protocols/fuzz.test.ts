import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { errorBody } from "@/lib/core/models/error-body";
import { anthropic } from "@/lib/scripted-model/wires/anthropic";
import { google } from "@/lib/scripted-model/wires/google";
import { openai } from "@/lib/scripted-model/wires/openai";
import { anyCutting, anyText, damagedJson, damagedRecords, fuzzing, runaway } from "@/test/fuzz";
import { estimateUsage, Tally } from "../tally";
import { troubleInResponse, troubleInStream } from "../trouble";
import { PROTOCOLS } from ".";

const tokens = fc.nat(2_000_000);
const turns = fc.record({
  action: fc.oneof(
    anyText.map((text) => ({ type: "say", text: `${text}.` })),
    anyText.map((command) => ({ type: "shell", command })),
  ),
  narration: fc.option(anyText, { nil: undefined }),
  usage: fc.record({ input: tokens, cacheRead: tokens, cacheWrite: fc.constant(0), output: tokens }),
});

/** What the standard for event streams allows a provider or a proxy to vary. */
const framings = fc
  .record({
    end: fc.constantFrom("\n", "\r\n"),
    gap: fc.constantFrom("", " "),
    first: fc.constantFrom("", ": ping", "event: x"),
  })
  .map(
    ({ end, gap, first }) =>
      (data) =>
        `${first}${end}data:${gap}${data}${end}${end}`,
  );

describe.each([anthropic, openai, google])("a response of $vendor", (wire) => {
  const replyTo = (turn) => wire.reply(turn, { model: "a-model", tools: ["exec_command"], body: {} });
  const streamOf = (turn, frame) =>
    replyTo(turn)
      .events.map((event) => frame(JSON.stringify(event)))
      .join("");

  function tallied(pieces) {
    const tally = new Tally(PROTOCOLS[wire.vendor], estimateUsage("A request."));
    for (const piece of pieces) tally.feed(piece);
    return tally;
  }

  test("is charged exactly what it reports, however it is framed and cut, and when it is not streamed", () => {
    const property = fc.property(turns, framings, anyCutting, (turn, frame, cut) => {
      const whole = tallied([]);
      whole.read(JSON.stringify(replyTo(turn).whole));

      for (const tally of [tallied(cut(streamOf(turn, frame))), whole]) {
        expect(tally.charge()).toEqual({ usage: turn.usage, estimated: false });
      }
    });
    fc.assert(property, fuzzing(100));
  });

  test("that breaks off is unfinished, and charged as an estimate", () => {
    const property = fc.property(turns, framings, fc.nat(), (turn, frame, kept) => {
      const stream = streamOf(turn, frame).trimEnd();
      const tally = tallied([stream.slice(0, kept % stream.length)]);
      expect([tally.finished, tally.charge().estimated]).toEqual([false, true]);
    });
    fc.assert(property, fuzzing(100));
  });

  test("is charged whole numbers and never a refund, however it is damaged", () => {
    const streams = turns.chain((turn) => damagedRecords([...replyTo(turn).events, wire.errorEvent]));
    const property = fc.property(streams, framings, anyCutting, (events, frame, cut) => {
      const stream = events.map(frame).join("");
      const tally = tallied(cut(stream));

      expect(tally.charge()).toEqual(tallied([stream]).charge());
      expect(Object.values(tally.charge().usage).filter((count) => !Number.isInteger(count) || count < 0)).toEqual([]);
      if (tally.error) expect(troubleInStream(tally.error).detail).not.toBe("");
    });
    fc.assert(property, fuzzing(100));
  });

  test("with an error status has a reason, and a time to try again only if that is ahead, however it is damaged", () => {
    const refusals = fc.constantFrom(400, 401, 403, 429, 500, 529).chain((status) => {
      const body = errorBody(wire.vendor, { status, message: "No.", details: [{ retryDelay: "3s" }] });
      return fc.tuple(fc.constant(status), fc.oneof(damagedJson(body), anyText));
    });
    const waits = fc.oneof(
      anyText,
      fc.double().map(String),
      fc.date({ noInvalidDate: true }).map((date) => date.toUTCString()),
    );
    const headers = fc.dictionary(fc.constantFrom("retry-after", "retry-after-ms"), waits);

    const property = fc.property(refusals, headers, ([status, body], given) => {
      const asked = Date.now();
      const { detail, retryAt } = troubleInResponse(status, given, body);
      expect(detail).toMatch(new RegExp(`^${status}: .`, "s"));
      expect(retryAt === null || (Number.isSafeInteger(retryAt) && retryAt >= asked)).toBe(true);
    });
    fc.assert(property, fuzzing(100));
  });

  test("that runs away is read to its end", () => {
    for (const stream of runaway(["", "data: "], ["\n", "data:\n", "[", " "])) {
      expect(tallied(stream.match(/[^]{1,1000}/g)).finished).toBe(false);
    }
  });
});
