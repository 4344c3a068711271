import { z } from "zod";
import { isWholeFile, testName, wholeFile } from "@/lib/core/checks/report";
import { parseJson } from "../parse-json";
import { repositoryPath, type TestOutcome, type TestResult } from "./test-result";

const TAP_START = /^(TAP version \d+|1\.\.\d+)/;
const TAP_POINT = /^( *)(not )?ok \d+(?: -)? ?(.*?)(?: # (SKIP|TODO)\b.*| # time=.*)?$/i;
const SPEC_TOTAL = /^ℹ tests \d+$/;
const SPEC_POINT = /^( *)([✔✖﹣⚠▶]) (.*?)( \([\d.]+ms\))?( # .*)?$/;
const SCRIPT_PATH = /^(\/.*|\S+)\.[cm]?[jt]sx?$/;

const reportedSchema = z.object({
  file: z.string(),
  depth: z.number(),
  title: z.string(),
  outcome: z.enum(["passed", "failed", "skipped"]),
  isSuite: z.boolean(),
  echoes: z.boolean(),
});

/** A test or a suite, which every reporter closes after everything in it. */
interface Point {
  depth: number;
  title: string;
  outcome: TestOutcome;
  isSuite: boolean;
  /** It failed only because something in it did. */
  echoes?: boolean;
  file?: string;
}

type Located = TestResult & { file?: string };

/**
 * By file where our own reporter wrote one of `reportFiles`. The output repeats those tests without their files, and
 * may hold others. `nests` says whether any test is inside another.
 */
export function readNodeTests(
  lines: string[],
  reportFiles: string[],
  directory: string,
): { results: TestResult[]; nests: boolean } {
  const reported = reportFiles.flatMap((text) => readReported(text, directory));
  const keyOf = ({ name, outcome }: TestResult): string => `${outcome} ${name.replace(/(\\.|\W)+/g, "")}`;
  const known = new Map<string, number>();
  for (const key of reported.map(keyOf)) known.set(key, (known.get(key) ?? 0) + 1);
  const others = [...readTap(lines, directory), ...readSpec(lines, directory)].filter((result) => {
    const count = known.get(keyOf(result)) ?? 0;
    known.set(keyOf(result), count - 1);
    return count <= 0;
  });

  const named = reported.map(({ file, name, outcome }) => ({
    name: file && !isWholeFile(name) ? testName(repositoryPath(file, directory), name) : name,
    outcome,
  }));
  return { results: [...named, ...others], nests: [...reported, ...others].some(({ name }) => name.includes(" > ")) };
}

function readReported(text: string, directory: string): Located[] {
  if (!text.startsWith('{"file":')) return [];
  return resultsOf(
    text.split("\n").flatMap((line) => reportedSchema.safeParse(parseJson(line)).data ?? []),
    directory,
  );
}

/** TAP from any runner. */
function readTap(lines: string[], directory: string): TestResult[] {
  if (!lines.some((line) => TAP_START.test(line))) return [];
  const points: Point[] = [];
  let blockEnd: string | null = null;
  for (const [index, line] of lines.entries()) {
    const last = points.at(-1);
    if (blockEnd !== null && last) {
      if (line === blockEnd) blockEnd = null;
      if (line.trim() === "type: 'suite'") last.isSuite = true;
      if (line.trim().startsWith("failureType: ")) last.echoes = line.includes("subtestsFailed");
      continue;
    }
    const [found, indent = "", not, title = "", directive] = TAP_POINT.exec(line) ?? [];
    if (!found) continue;
    const outcome = directive ? "skipped" : not ? "failed" : "passed";
    points.push({ depth: indent.length, title: title.replace(/\\([\\#])/g, "$1"), outcome, isSuite: false });
    if (lines[index + 1] === `${indent}  ---`) blockEnd = `${indent}  ...`;
  }
  return resultsOf(points, directory);
}

/** The default reporter of node:test from Node 23 on. */
function readSpec(lines: string[], directory: string): TestResult[] {
  if (!lines.some((line) => SPEC_TOTAL.test(line))) return [];
  const points: Point[] = [];
  let recapping = false;
  for (const [index, line] of lines.entries()) {
    const [found, indent = "", mark, title = "", duration, directive] = SPEC_POINT.exec(line) ?? [];
    // The recap repeats each failure under its place, and lasts until another run begins.
    if (line === "✖ failing tests:") recapping = true;
    else if (found && !lines[index - 1]?.startsWith("test at ")) recapping = false;
    if (!found || recapping || !(duration || directive)) continue;
    const outcome = directive || mark === "﹣" ? "skipped" : mark === "✖" ? "failed" : "passed";
    points.push({ depth: indent.length, title, outcome, isSuite: mark === "▶" });
  }
  return resultsOf(points, directory);
}

function resultsOf(points: Point[], directory: string): Located[] {
  const closed: { depth: number; results: Located[] }[] = [];
  for (const point of points) {
    const inside = closed.splice(closed.findLastIndex(({ depth }) => depth <= point.depth) + 1);
    const children = inside.flatMap(({ results }) => results);
    const results = close(point, children, directory).map((result) => ({ ...result, file: point.file }));
    closed.push({ depth: point.depth, results });
  }
  return closed.flatMap(({ results }) => results);
}

function close(
  { depth, title, outcome, isSuite, echoes }: Point,
  children: TestResult[],
  directory: string,
): TestResult[] {
  if (children.length > 0) {
    const nested = children.map((child) => ({ ...child, name: testName(title, child.name) }));
    const failsItself = outcome === "failed" && !(echoes ?? children.some((child) => child.outcome === "failed"));
    return failsItself ? [...nested, { name: title, outcome }] : nested;
  }
  // node:test lists a file only if it crashed or no test in it ran, and calls the second a pass.
  if (depth === 0 && !isSuite && SCRIPT_PATH.test(title)) {
    return [{ name: wholeFile(repositoryPath(title, directory)), outcome: outcome === "failed" ? outcome : "skipped" }];
  }
  return [{ name: title, outcome: isSuite && outcome === "passed" ? "skipped" : outcome }];
}
