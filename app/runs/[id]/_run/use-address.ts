import { useSearchParams } from "next/navigation";
import type { RunView } from "@/lib/contracts/runs";
import { useRun } from "./run-context";
import { hasEnded } from "./words";

const TABS = ["interview", "proof", "activity", "plan", "changes", "history", "report"] as const;
export type Tab = (typeof TABS)[number];

export interface Address {
  tab: Tab;
  /** The task chosen in Plan or Changes. */
  task?: string;
  /** The phase whose lane Activity shows, in place of the live ones. */
  phase?: string;
  /** The checkpoint whose review fills the page. Any other value reviews the whole run. */
  review?: string;
}

export function tabsOf(run: RunView): Tab[] {
  return TABS.filter((tab) => (tab !== "interview" || run.interview) && (tab !== "report" || hasEnded(run)));
}

export function useAddress(): Address {
  const run = useRun();
  const interviewing = run.stage === "interview" && run.interview !== null && !hasEnded(run);
  const search = useSearchParams();
  return {
    tab: tabsOf(run).find((tab) => tab === search.get("tab")) ?? (interviewing ? "interview" : "proof"),
    task: search.get("task") ?? undefined,
    phase: search.get("phase") ?? undefined,
    review: search.get("review") ?? undefined,
  };
}

/** Next follows the browser's history without asking the server for the page again. */
export function goTo(address: Address): void {
  const search = `?${new URLSearchParams(Object.entries(address).filter(([, value]) => value))}`;
  if (search !== location.search) history.pushState(null, "", search);
}
