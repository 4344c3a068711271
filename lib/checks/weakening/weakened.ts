import { standingOf } from "@/lib/core/checks/standing";
import type { CheckResult, WeakenedTest } from "@/lib/core/phase";
import { culpritsOf, weakenedCheck, weakenedTest } from "./blame";
import { lostTests, type Tests } from "./compare-tests";
import type { Change, Touch } from "./touches";

const NO_TESTS: Tests = { passed: [], failed: [], skipped: [] };

/** One check that came with the base, on each commit. */
interface Comparison {
  base: CheckResult;
  head: CheckResult;
  landing: CheckResult;
  changes: Change[];
  /** Those that affect this check. */
  touches: Touch[];
}

/** One more run of a check, with `touches` taken back. It is read test by test, as a whole, or both. */
export interface Restoration {
  touches: Touch[];
  byName: boolean;
  asAWhole: boolean;
}

/** A coverage threshold fails no test, and must be met by the candidate's own tests. So settings get a run to themselves. */
export function restorationsFor({ base, head, touches }: Comparison): Restoration[] {
  if (touches.length === 0 || !isClear(base) || !isClear(head)) return [];
  if (!head.report?.tests) return [{ touches, byName: false, asAWhole: true }];
  const settings = touches.filter(({ what }) => what === "settings");
  if (settings.length === touches.length) return [{ touches, byName: true, asAWhole: true }];
  return [
    { touches, byName: true, asAWhole: false },
    ...(settings.length > 0 ? [{ touches: settings, byName: false, asAWhole: true }] : []),
  ];
}

/** `restored` is null when the check needs no restoration: then only tests that are gone can be found. */
export function weakenedByName(comparison: Comparison, restored: CheckResult | null): WeakenedTest[] {
  const { base, head, landing, changes, touches } = comparison;
  const runs = { base: testsOf(base), head: testsOf(head), landing: testsOf(landing) };
  const renames = changes.filter(({ status }) => status === "renamed");
  return lostTests({ ...runs, restored: restored && testsOf(restored) }, renames).map((lost) =>
    weakenedTest(lost, culpritsOf(lost, changes, touches)),
  );
}

export function weakenedIn(comparison: Comparison, restoration: Restoration, restored: CheckResult): WeakenedTest[] {
  const { head } = comparison;
  const named = restoration.byName ? weakenedByName(comparison, restored) : [];
  const { standing, note } = standingOf(restored, head);
  // Where tests have names, the old ones are judged above, and a new one is free to need new settings.
  const isExplained = named.length > 0 || (Boolean(head.report?.tests) && testsOf(restored).failed.length > 0);
  if (!restoration.asAWhole || standing !== "blocks" || isExplained) return named;
  const culprits = restoration.touches.map(({ change }) => change);
  return [weakenedCheck({ ...restored, note }, culprits)];
}

function isClear({ verdict, report }: CheckResult): boolean {
  return verdict !== "inconclusive" && !report?.obstacle;
}

function testsOf({ report }: CheckResult): Tests {
  return report?.tests ?? NO_TESTS;
}
