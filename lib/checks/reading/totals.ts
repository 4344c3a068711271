interface Totals {
  passed: number;
  failed: number;
}

/** Lines in which a runner sums up, in words such as "2 passed". */
const SUMMARIES = [
  /^ *Tests:? +(\d+ (passed|failed|skipped|todo|total)|no tests)/, // Vitest and Jest
  /^ +Errors +\d+ errors?$/, // what Vitest caught outside any test
  /^(=+ )?(\d+ (passed|failed|skipped|deselected|errors?|xfailed|xpassed|warnings?),? |no tests ran )+in [\d.]+s/, // pytest
  /^test result: (ok|FAILED)\. /, // Cargo
  /^ +\d+ (passing \(\d+\w+\)|failing|pass|fail)$/, // Mocha and Bun
];
const NODE_TOTAL = /^[#ℹ] (pass|fail|cancelled) +(\d+)$/;
const FOUND_NONE = /^No test(s| files) found|^Ran 0 tests in |^(ok  |\?   )\t.*\[no test(s to run| files)\]$/;

/** What runners say of their own totals, which outlives a pipe into `tail`. Null when no runner says anything. */
export function readTotals(lines: string[]): Totals | null {
  const found = lines.flatMap(totalsIn);
  const sum = (key: keyof Totals): number => found.reduce((total, totals) => total + totals[key], 0);
  return found.length > 0 ? { passed: sum("passed"), failed: sum("failed") } : null;
}

function totalsIn(line: string): Totals[] {
  const [, word, number] = NODE_TOTAL.exec(line) ?? [];
  if (word) return [word === "pass" ? { passed: Number(number), failed: 0 } : { passed: 0, failed: Number(number) }];
  if (!FOUND_NONE.test(line) && !SUMMARIES.some((summary) => summary.test(line))) return [];
  const count = (pattern: RegExp): number => Number(pattern.exec(line)?.[1] ?? 0);
  return [{ passed: count(/(\d+) pass/), failed: count(/(\d+) fail/) + count(/(\d+) error/) }];
}
