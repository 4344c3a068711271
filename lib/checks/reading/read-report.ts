import { UNNAMED_TEST } from "@/lib/core/checks/report";
import type { CheckReport, CheckResult } from "@/lib/core/phase";
import { readAdvisories } from "./advisories";
import { readCargoTests, readGoTests } from "./compiled-tests";
import { readDiagnostics } from "./diagnostics";
import { readNodeTests } from "./node-test";
import { readJestReport, readJunit } from "./report-files";
import type { TestOutcome } from "./test-result";
import { readTotals } from "./totals";

/** Bounds the work that any pattern can be made to do. */
const MAX_LINE_LENGTH = 1000;
const MAX_UNNAMED = 100_000;

interface Printed extends Pick<CheckResult, "kind" | "directory" | "exitCode" | "output"> {
  /** What test runners wrote beside their output. */
  reportFiles: string[];
}

export function readReport(printed: Printed): CheckReport {
  const { kind, directory, exitCode, output } = printed;
  if (kind === "audit") return { tests: null, diagnostics: readAdvisories(output) };
  if (kind === "install") return { tests: null, diagnostics: null };

  const lines = output.split(/\r?\n/).map((line) => line.slice(0, MAX_LINE_LENGTH));
  const tests = kind === "test" || kind === "criterion" ? readTests(printed, lines) : null;
  // A failing test prints places and values that look like diagnostics, and that change from run to run.
  const hasDiagnostics = exitCode !== 0 && !tests?.failed.length;
  return { tests, diagnostics: hasDiagnostics ? readDiagnostics(lines, directory) : null };
}

function readTests({ output, reportFiles, directory }: Printed, lines: string[]): CheckReport["tests"] {
  const written = reportFiles.flatMap((text) => [...readJestReport(text, directory), ...readJunit(text, directory)]);
  const fromNode = readNodeTests(lines, reportFiles, directory);
  const results = [
    ...(reportFiles.length > 0 && written.length + fromNode.results.length > 0
      ? written
      : readJunit(output, directory)),
    ...fromNode.results,
    ...readGoTests(lines),
    ...readCargoTests(lines),
  ];
  const totals = readTotals(lines);
  if (results.length === 0 && reportFiles.length === 0 && !totals) return null;

  const named = (wanted: TestOutcome): string[] =>
    results.flatMap(({ name, outcome }) => (outcome === wanted ? name : []));
  const [passed, failed, skipped] = [named("passed"), named("failed"), named("skipped")];
  // node:test's totals also count the tests that hold others, and the files in which none ran.
  const overcounts = fromNode.nests;
  const unnamedPasses = passed.length > 0 || overcounts ? 0 : (totals?.passed ?? 0);
  const unnamedFailures = failed.length > 0 && overcounts ? 0 : (totals?.failed ?? 0) - failed.length;
  return {
    passed: [...passed, ...unnamed(unnamedPasses)],
    failed: [...failed, ...unnamed(unnamedFailures)],
    skipped,
  };
}

function unnamed(count: number): string[] {
  return Array.from({ length: Math.min(count, MAX_UNNAMED) }, () => UNNAMED_TEST);
}
