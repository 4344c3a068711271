import type { ModelChoices } from "@/lib/contracts/organisations";
import type { Estimate } from "@/lib/contracts/report";
import type { Tier, Vendor } from "@/lib/contracts/words";
import { isFinished } from "../lookup";
import { costOf, resolveModel, type TokenUsage, totalTokens } from "../models";
import { chooseVendor } from "../phases/choose-vendor";
import type { RunState, Task } from "../state";
import { tierFor } from "../tasks/tiers";
import { counted } from "../text";

/** These are assumptions, not measurements, which is why an organisation's own history soon replaces them. */
const TYPICAL_REQUEST: TokenUsage = { input: 500, cacheRead: 36_000, cacheWrite: 2500, output: 1000 };
const REQUESTS = { simple: 15, complex: 40, review: 6, milestone: 20 };
const WITH_RETRIES = 3;

const ENOUGH_RUNS = 5;

export interface CostFacts {
  spent: number;
  models: Partial<Record<Vendor, ModelChoices>>;
  /** One for each of the organisation's recent finished, billed runs. */
  pastCostsPerTask: number[];
}

type Remainder = Pick<Estimate, "low" | "high" | "basis" | "method">;

export function estimateCost(state: RunState, { spent, models, pastCostsPerTask }: CostFacts): Estimate {
  const tasks = state.tasks.filter((task) => !isFinished(task));
  const { low, high, basis, method } =
    pastCostsPerTask.length >= ENOUGH_RUNS ? fromHistory(tasks, pastCostsPerTask) : fromFormula(state, tasks, models);
  return { low: toCents(spent + low), high: toCents(spent + high), spent, tasks: tasks.length, basis, method };
}

function fromFormula(state: RunState, tasks: Task[], models: CostFacts["models"]): Remainder {
  const author = chooseVendor(state, "executor", null);
  const reviewer = chooseVendor(state, "reviewer", author);
  const perRequest = (vendor: Vendor, tier: Tier): number =>
    costOf(TYPICAL_REQUEST, { ...resolveModel(vendor, tier, models[vendor] ?? {}), vendor }).usd;

  const costs = tasks.map((task) => {
    const tier = tierFor(task, state.settings.lowestTier);
    const review = REQUESTS.review * perRequest(reviewer, task.complexity === "complex" ? "strong" : "standard");
    return REQUESTS[task.complexity] * perRequest(author, tier) + review;
  });
  const milestones = new Set(tasks.map(({ milestoneId }) => milestoneId)).size;
  const low = costs.reduce((sum, cost) => sum + cost, milestones * REQUESTS.milestone * perRequest(author, "standard"));
  return {
    low,
    high: low * WITH_RETRIES,
    basis: "formula",
    method: `What is spent, plus a formula for ${counted(tasks.length, "unfinished task")}: ${REQUESTS.simple} model requests for a simple task, ${REQUESTS.complex} for a complex one, ${REQUESTS.review} for each review and ${REQUESTS.milestone} for each milestone, at ${totalTokens(TYPICAL_REQUEST).toLocaleString("en")} mostly cached tokens a request and your prices for each tier. The high end allows ${WITH_RETRIES} times that, for retries. After ${ENOUGH_RUNS} finished runs, your own history replaces the formula.`,
  };
}

function fromHistory(tasks: Task[], costsPerTask: number[]): Remainder {
  const sorted = costsPerTask.toSorted((a, b) => a - b);
  const outliers = Math.floor(sorted.length / 10);
  const usual = sorted.slice(outliers, sorted.length - outliers);
  const [cheapest, dearest] = [Math.min(...usual), Math.max(...usual)];
  return {
    low: tasks.length * cheapest,
    high: tasks.length * dearest,
    basis: "history",
    method: `What is spent, plus ${counted(tasks.length, "unfinished task")} at $${cheapest.toFixed(2)} to $${dearest.toFixed(2)} each: what a task cost in your last ${sorted.length} finished runs${outliers > 0 ? ", without the cheapest and the dearest tenth" : ""}.`,
  };
}

function toCents(usd: number): number {
  return Math.round(usd * 100) / 100;
}
