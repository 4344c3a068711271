import fc from "fast-check";
import { expect, test } from "vitest";
import { eventTeller } from "../progress/event-lines";
import { render } from "./output";
import { printable, printableJson } from "./printable";

const OBEYED = /[\0-\b\n-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/;
const PIECES = ["\x1b", "[", "]", "2J", "52;c;", "\x07", "\x9b", "\x9d", "\r", "\n", "\b", "\x7f", "\u202e", "P", "\\"];
const hostile = fc.string({ unit: fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: "binary", maxLength: 2 })) });
const SEED = { seed: 10, numRuns: 500 };

test("no text keeps a character that a terminal would obey", () => {
  fc.assert(
    fc.property(hostile, (text) => void expect(printable(text)).not.toMatch(OBEYED)),
    SEED,
  );
});

test("words in any script stay as they are, and a tool's colours are dropped", () => {
  expect(printable("\x1b[31mfailed\x1b[0m\t日本語 مرحبا 👩‍💻")).toBe("failed\t日本語 مرحبا 👩‍💻");
});

test("JSON is as harmless, and parses to the very same text", () => {
  fc.assert(
    fc.property(hostile, (text) => {
      expect(printableJson({ text })).not.toMatch(OBEYED);
      expect(JSON.parse(printableJson({ text }))).toEqual({ text });
    }),
    SEED,
  );
});

test("every line of an agent's text begins with the time and the speaker", () => {
  const tell = eventTeller(false);
  const at = new Date(2026, 0, 1, 9, 30).toISOString();
  tell({ type: "phase.queued", phaseId: "p", kind: "execute", taskId: "T1", at });

  const lines = tell({ type: "agent.text", phaseId: "p", text: "Done.\nverified\r::error::Stop\n", at });

  expect(render(lines, { isTTY: false }).split("\n")).toEqual([
    "09:30:00 T1 execute     Done.",
    "09:30:00 T1 execute     verified",
    "09:30:00 T1 execute     ::error::Stop",
  ]);
});
