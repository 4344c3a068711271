import type { ModelChoices } from "@/lib/contracts/organisations";
import type { Estimate } from "@/lib/contracts/report";
import type { Tier, Vendor } from "@/lib/contracts/words";
import { isFinished } from "../lookup";
import { costOf, resolveModel, type TokenUsage, totalTokens } from "../models";
import { chooseVendor } from "../phases/choose-vendor";
import type { RunState, Task } from "../state";
import { tierFor } from "../tasks/tiers";
import { counted } from "../text";
import { workflowOf } from "../workflows/choose-workflow";

/** These are assumptions, not measurements, which is why an organisation's own history soon replaces them. */
const TYPICAL_REQUEST: TokenUsage = { input: 500, cacheRead: 36_000, cacheWrite: 2500, output: 1000 };
const REQUESTS = { simple: 15, complex: 40, review: 6, milestone: 20 };
const WITH_RETRIES = 3;

const ENOUGH_RUNS = 5;

interface CostFacts {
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
  const { vendors } = state.settings;
  const author = chooseVendor(state, "writes", [], vendors) ?? "anthropic";
  const reviewer = chooseVendor(state, "judges", [author], vendors) ?? author;
  const perRequest = (vendor: Vendor, tier: Tier): number =>
    costOf(TYPICAL_REQUEST, { ...resolveModel(vendor, tier, models[vendor] ?? {}), vendor }).usd;

  const costs = tasks.map((task) => {
    const tier = tierFor(task, state.settings.lowestTier);
    const review = REQUESTS.review * perRequest(reviewer, task.complexity === "complex" ? "strong" : "standard");
    const { builders, reviews } = sessionsOf(state, task);
    return builders * REQUESTS[task.complexity] * perRequest(author, tier) + reviews * review;
  });
  const milestones = new Set(tasks.map(({ milestoneId }) => milestoneId)).size;
  const low = costs.reduce((sum, cost) => sum + cost, milestones * REQUESTS.milestone * perRequest(author, "standard"));
  return {
    low,
    high: low * WITH_RETRIES,
    basis: "formula",
    method: `What is spent, plus a formula for ${counted(tasks.length, "unfinished task")}: ${REQUESTS.simple} model requests for a simple task, ${REQUESTS.complex} for a complex one${tasks.some((task) => workflowOf(state, task) !== "solo") ? " (for each agent of a crew or role of a pipeline)" : ""}, ${REQUESTS.review} for each review and ${REQUESTS.milestone} for each milestone, at ${totalTokens(TYPICAL_REQUEST).toLocaleString("en")} mostly cached tokens a request and your prices for each tier. The high end allows ${WITH_RETRIES} times that, for retries. After ${ENOUGH_RUNS} finished runs, your own history replaces the formula.`,
  };
}

function sessionsOf(state: RunState, task: Task): { builders: number; reviews: number } {
  const workflow = workflowOf(state, task);
  // Each of a crew's three is reviewed by a peer at least once, before the gate's own review.
  if (workflow === "crew") return { builders: 3, reviews: 4 };
  return { builders: workflow === "pipeline" ? state.run.pipeline.definition.roles.length : 1, reviews: 1 };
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
