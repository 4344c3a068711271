import { expect, test } from "vitest";
import { chatEntries } from "./chat-entries";

test("the chat is in order of time, with failed attempts among it and open checkpoints last", () => {
  const entries = chatEntries({
    messages: [{ id: "said", at: "10:04" }],
    checkpoints: [
      { id: "open", status: "open", openedAt: "10:00", closedAt: null },
      { id: "closed", status: "closed", openedAt: "10:01", closedAt: "10:02" },
    ],
    tasks: [
      {
        id: "T1",
        history: [
          { id: "failed", status: "failed", endedAt: "10:03" },
          { id: "merged", status: "merged", endedAt: "10:05" },
        ],
      },
    ],
  });

  expect(entries.map((entry) => entry.key)).toEqual(["closed", "failed", "said", "open"]);
});
