import { useSearchParams } from "next/navigation";
import type { RunView } from "@/lib/contracts/runs";
import { useRun } from "./run-context";
import { hasEnded } from "./words";

const TABS = ["parts", "interview", "proof", "activity", "plan", "pipeline", "changes", "history", "report"] as const;
export type Tab = (typeof TABS)[number];

interface Address {
  tab: Tab;
  /** The task chosen in Plan or Changes. */
  task?: string;
  /** The phase whose lane Activity shows, in place of the live ones. */
  phase?: string;
  /** The attempt whose agents and timeline Activity shows. */
  attempt?: string;
  /** The checkpoint whose review fills the page. Any other value reviews the whole run. */
  review?: string;
}

export function tabsOf(run: RunView): Tab[] {
  const workflows = [run, ...run.tasks.flatMap(({ history }) => history)].map(({ workflow }) => workflow);
  const shown: Partial<Record<Tab, boolean>> = {
    parts: run.manifest !== null,
    interview: run.interview !== null,
    plan: !run.manifest,
    pipeline: !run.manifest && workflows.includes("pipeline"),
    report: hasEnded(run),
  };
  return TABS.filter((tab) => shown[tab] ?? true);
}

function firstTab(run: RunView): Tab {
  if (hasEnded(run)) return "proof";
  if (run.manifest) return "parts";
  return run.stage === "interview" && run.interview ? "interview" : "proof";
}

export function useAddress(): Address {
  const run = useRun();
  const search = useSearchParams();
  return {
    tab: tabsOf(run).find((tab) => tab === search.get("tab")) ?? firstTab(run),
    task: search.get("task") ?? undefined,
    phase: search.get("phase") ?? undefined,
    attempt: search.get("attempt") ?? undefined,
    review: search.get("review") ?? undefined,
  };
}

/** Next follows the browser's history without asking the server for the page again. */
export function goTo(address: Address): void {
  const search = `?${new URLSearchParams(Object.entries(address).filter(([, value]) => value))}`;
  if (search !== location.search) history.pushState(null, "", search);
}
