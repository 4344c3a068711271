import { expect, test } from "vitest";
import { estimateCost } from "./estimate";

const aTask = (fields = {}) => ({
  milestoneId: "M1",
  status: "pending",
  complexity: "simple",
  expectedFiles: ["a.js"],
  existingFiles: [],
  failures: [],
  ...fields,
});
const stateOf = (...tasks) => ({
  run: { vendors: {}, workflow: "solo" },
  settings: { vendors: ["openai"], lowestTier: "fast" },
  tasks,
});

/** A typical request has 1,000 tokens of output. */
const perRequest = (usd) => ({ model: "ours", price: { input: 0, output: usd * 1000 } });
const models = { openai: { fast: perRequest(0.01), standard: perRequest(0.1), strong: perRequest(1) } };

test("the formula prices each unfinished task at its tier and the organisation's prices, on top of what is spent", () => {
  const state = stateOf(aTask(), aTask({ complexity: "complex" }), aTask({ status: "done", milestoneId: "M0" }));

  // The simple task and its review, 0.15 + 0.60; the complex one and its review, 40 + 6; one milestone, 2.
  expect(estimateCost(state, { spent: 1, models, pastCostsPerTask: [9, 9, 9, 9] })).toMatchObject({
    low: 49.75,
    high: 147.25,
    tasks: 2,
    basis: "formula",
  });
});

test("a crew's task is priced for its three agents and their peer reviews", () => {
  const state = stateOf(aTask({ workflowChoice: { workflow: "crew" } }));

  // 3 × 0.15 for building, 4 × 0.60 for reviews, 2 for the milestone.
  expect(estimateCost(state, { spent: 0, models, pastCostsPerTask: [] }).low).toBe(4.85);
});

test("with enough finished runs their cost per task replaces the formula, and one wild run does not widen it", () => {
  const pastCostsPerTask = [500, 0.01, 1, 2, 2, 2, 2, 2, 2, 3];

  expect(estimateCost(stateOf(aTask(), aTask()), { spent: 1, models, pastCostsPerTask })).toMatchObject({
    low: 3,
    high: 7,
    basis: "history",
    method: expect.stringContaining("$1.00 to $3.00"),
  });
});

test("with nothing left to do, the range is what was spent", () => {
  const estimate = estimateCost(stateOf(aTask({ status: "skipped" })), { spent: 4, models, pastCostsPerTask: [] });

  expect([estimate.low, estimate.high]).toEqual([4, 4]);
});
