import type { Target } from "@/lib/contracts/answers/criteria";
import type { Verdict } from "@/lib/contracts/words";

const NUMBER = /(?<![\w.,])-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[+-]?\d+)?(?![\d,]*\d)/gi;

/** `exitCode` is null for a check that was stopped at its time limit. A metric has a `target`. */
export function judgeCheck(
  { exitCode, output }: { exitCode: number | null; output: string },
  target: Target | null,
): { verdict: Verdict; value: number | null } {
  if (exitCode === null) return { verdict: "inconclusive", value: null };
  if (exitCode !== 0) return { verdict: "fail", value: null };
  if (!target) return { verdict: "pass", value: null };

  const value = lastNumber(output);
  if (value === null) return { verdict: "inconclusive", value };
  const met = target.op === "<=" ? value <= target.value : value >= target.value;
  return { verdict: met ? "pass" : "fail", value };
}

/** Only the last line counts: a number further up belongs to something else. */
function lastNumber(output: string): number | null {
  const text = output.trimEnd();
  const found = text
    .slice(text.lastIndexOf("\n") + 1)
    .slice(-1000)
    .match(NUMBER)
    ?.at(-1);
  const value = Number(found?.replaceAll(",", ""));
  return Number.isFinite(value) ? value : null;
}
