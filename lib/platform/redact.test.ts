import fc from "fast-check";
import { expect, test } from "vitest";
import { createRedactor, redact } from "./redact";

const KEY = "made-up-key-123";

test("every occurrence of every secret is hidden, and nothing else", () => {
  expect(redact(`a ${KEY} b $1.*(x)? c ${KEY}`, [KEY, "$1.*(x)?"])).toBe("a [redacted] b [redacted] c [redacted]");
});

test("secrets that overlap leave no part of either", () => {
  expect(redact("<abcdefghij>", ["abcdefg", "defghij"])).toBe("<[redacted]>");
});

test("an empty or tiny value hides nothing", () => {
  expect(redact("a test", ["", "a", "test"])).toBe("a test");
});

test("a stream holds back only what could be the start of a secret", () => {
  const redactor = createRedactor([KEY]);

  expect(redactor.push("the key is made-")).toBe("the key is ");
  expect(redactor.push("up-key")).toBe("");
  expect(redactor.push("-123, or made")).toBe("[redacted], or ");
  expect(redactor.flush()).toBe("made");
});

test("a stream reads the same as the whole text, wherever it is cut", () => {
  const letters = (minLength, maxLength) => fc.string({ unit: fc.constantFrom("a", "b"), minLength, maxLength });

  fc.assert(
    fc.property(fc.array(letters(6, 8), { maxLength: 6 }), fc.array(letters(0, 9)), (secrets, chunks) => {
      const redactor = createRedactor(secrets);
      const shown = chunks.map((chunk) => redactor.push(chunk)).join("") + redactor.flush();

      expect(shown).toBe(redact(chunks.join(""), secrets));
      for (const secret of secrets) expect(shown).not.toContain(secret);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
