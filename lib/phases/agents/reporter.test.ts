import { expect, test } from "vitest";
import { createReporter, EXCERPT_LENGTH } from "./reporter";

const KEY = "made-up-key-0123456789";
const FAMILY = "👩‍👩‍👧";

function reported(...events) {
  const reporter = createReporter("launch", [KEY]);
  return events.flatMap(reporter.report);
}

function textOf(...deltas) {
  const events = reported(...deltas.map((text) => ({ type: "text", text })), { type: "answered", text: "" });
  return events.map(({ text }) => text).join("");
}

function callWith(text) {
  const [{ summary }, { output }] = reported(
    { type: "tool.started", callId: "1", name: "Bash", subject: text },
    { type: "tool.ended", callId: "1", ok: true, output: text },
  );
  return { summary, output };
}

test("a secret that is said over three deltas is hidden, and the text ends its line", () => {
  expect(textOf("It is made-", "up-key-01234", "56789, I made")).toBe("It is [redacted], I made\n");
});

test("an emoji that is split over two deltas stays whole, and a NUL is made storable", () => {
  expect(textOf("Done \ud83d", "\ude80\0\n")).toBe("Done 🚀\uFFFD\n");
});

test("an emoji exactly where an excerpt is cut is kept or left out whole", () => {
  for (let shift = 0; shift < FAMILY.length; shift++) {
    const padding = "x".repeat(shift);
    const { summary, output } = callWith(padding + FAMILY.repeat(EXCERPT_LENGTH) + padding);

    expect(summary.replaceAll(FAMILY, "")).toBe(`${padding}…`);
    expect(output.replaceAll(FAMILY, "")).toMatch(/^x*\n\[… \d+ characters left out …\]\nx*$/);
  }
});

test("a cut never leaves a part of a secret showing", () => {
  expect(JSON.stringify(callWith(KEY.repeat(EXCERPT_LENGTH)))).not.toMatch(/made|789/);
});
