import { useSearchParams } from "next/navigation";

export const TABS = ["proof", "activity", "plan", "changes", "history"] as const;
export type Tab = (typeof TABS)[number];

export interface Address {
  tab: Tab;
  /** The task chosen in Plan or Changes. */
  task?: string;
  /** The phase whose lane Activity shows, in place of the live ones. */
  phase?: string;
}

export function useAddress(): Address {
  const search = useSearchParams();
  return {
    tab: TABS.find((tab) => tab === search.get("tab")) ?? "proof",
    task: search.get("task") ?? undefined,
    phase: search.get("phase") ?? undefined,
  };
}

/** Next follows the browser's history without asking the server for the page again. */
export function goTo(address: Address): void {
  const search = `?${new URLSearchParams(Object.entries(address).filter(([, value]) => value))}`;
  if (search !== location.search) history.pushState(null, "", search);
}
