import { testName, wholeFile } from "@/lib/core/checks/report";
import type { TestOutcome, TestResult } from "./test-result";

const GO_TEST = /--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/;
const GO_PACKAGE = /^(ok  |FAIL)\t(\S+)(.*)/;
const CARGO_TARGET = /^ +(?:Running (?:unittests )?(\S+) \(.*?([\w-]+)-[\da-f]+\)|Doc-tests (\S+))$/;
const CARGO_TEST =
  /^test (.+?)(?: \(line \d+\))?(?: - (?:should panic|compile(?: fail)?))? \.\.\. (ok|FAILED|ignored)\b/;
const CARGO_CRASH = /^ +process didn't exit successfully: .*\(signal: /;

const OUTCOMES: Record<string, TestOutcome> = { PASS: "passed", ok: "passed", FAIL: "failed", FAILED: "failed" };

/** `go test -v` prints a package's tests, and then the line that names the package. */
export function readGoTests(lines: string[]): TestResult[] {
  const packages: TestResult[][] = [];
  let tests: TestResult[] = [];
  for (const line of lines) {
    const [, word = "", title] = GO_TEST.exec(line) ?? [];
    if (title) tests.push({ name: title, outcome: OUTCOMES[word] ?? "skipped" });

    const [, status, path, remark = ""] = GO_PACKAGE.exec(line) ?? [];
    if (!path) continue;
    const results = withoutPassingParents(tests).map((test) => ({ ...test, name: testName(path, test.name) }));
    if (status === "FAIL" && !tests.some(({ outcome }) => outcome === "failed")) {
      results.push({ name: wholeFile(path), outcome: "failed" });
    } else if (tests.length === 0 && !remark.includes("[no tests to run]")) {
      results.push({ name: wholeFile(path), outcome: "passed" });
    }
    packages.push(results);
    tests = [];
  }
  return packages.flat();
}

/** A test passes when all of its subtests were skipped or filtered out. */
function withoutPassingParents(tests: TestResult[]): TestResult[] {
  const parents = new Set(tests.map(({ name }) => name.slice(0, Math.max(name.lastIndexOf("/"), 0))));
  return tests.filter(({ name, outcome }) => outcome !== "passed" || !parents.has(name));
}

export function readCargoTests(lines: string[]): TestResult[] {
  let target = "";
  return lines.flatMap((line): TestResult[] => {
    const [heading, file = "", binary = "", documented] = CARGO_TARGET.exec(line) ?? [];
    if (heading) target = documented ?? testName(binary, file);
    if (target && CARGO_CRASH.test(line)) return [{ name: wholeFile(target), outcome: "failed" }];
    const [, title, word = ""] = CARGO_TEST.exec(line) ?? [];
    return title ? [{ name: testName(target, title), outcome: OUTCOMES[word] ?? "skipped" }] : [];
  });
}
