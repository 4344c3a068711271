import { expect, test } from "vitest";
import { statusSentence } from "./status-sentence";

const run = { status: "running", reason: null, stage: "build", milestones: [{ done: true }, {}] };
const live = (kind, taskId) => ({ status: "running", kind, taskId });

test("the engine's reason outranks what is happening", () => {
  expect(statusSentence({ ...run, reason: "The budget is spent." }, [live("lead")])).toBe("The budget is spent.");
});

test("a running run says where it is and what is live", () => {
  expect(statusSentence(run, [live("review", "T3")])).toBe("Building milestone 2 of 2. Reviewing (T3).");
  expect(statusSentence(run, [live("execute"), live("checks")])).toBe(
    "Building milestone 2 of 2. There are 2 live sessions.",
  );
});
