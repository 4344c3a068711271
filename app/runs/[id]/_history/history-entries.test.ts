import { expect, test } from "vitest";
import { historyEntries } from "./history-entries";

test("a decision goes with the phase that it started, and a refused one stands before what followed it", () => {
  const entries = historyEntries({
    phases: [
      { id: "lead", queuedAt: "10:00", decisionId: null },
      { id: "execute", queuedAt: "10:01", decisionId: "taken" },
    ],
    decisions: [
      { id: "refused", at: "10:01" },
      { id: "taken", at: "10:01" },
    ],
  });

  expect(entries.map(({ phase, decision }) => [phase?.id, decision?.id])).toEqual([
    ["lead", undefined],
    [undefined, "refused"],
    ["execute", "taken"],
  ]);
});
