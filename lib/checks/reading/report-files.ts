import { z } from "zod";
import { testName, wholeFile } from "@/lib/core/checks/report";
import { parseJson } from "../parse-json";
import { repositoryPath, type TestResult } from "./test-result";

const jestReportSchema = z.object({
  testResults: z.array(
    z.object({
      name: z.string(),
      status: z.string(),
      assertionResults: z.array(
        z.object({ ancestorTitles: z.array(z.string()), title: z.string(), status: z.string() }),
      ),
    }),
  ),
});

const ATTRIBUTE = /([\w-]+)="([^"]*)"/g;
const OPENING_TAG = /^(?:\s+[\w-]+="[^"]*")*\s*(\/?)>/;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

/** Jest's JSON report, which Vitest writes too. */
export function readJestReport(text: string, directory: string): TestResult[] {
  const files = jestReportSchema.safeParse(parseJson(text)).data?.testResults ?? [];
  return files.flatMap(({ name, status, assertionResults }) => {
    const path = repositoryPath(name, directory);
    const results = assertionResults.map((test): TestResult => ({
      name: testName(path, ...test.ancestorTitles, test.title),
      outcome: test.status === "passed" || test.status === "failed" ? test.status : "skipped",
    }));
    const failsItself = status === "failed" && !results.some(({ outcome }) => outcome === "failed");
    return failsItself ? [...results, { name: wholeFile(path), outcome: "failed" }] : results;
  });
}

export function readJunit(text: string, directory: string): TestResult[] {
  if (!text.includes("<testsuite")) return [];
  const [, ...cases] = text.split(/<testcase(?=\s)/);
  return cases.flatMap((rest): TestResult[] => {
    const [tag, selfClosing] = OPENING_TAG.exec(rest) ?? [];
    if (!tag) return [];
    const body = selfClosing ? "" : rest.slice(tag.length, rest.indexOf("</testcase>"));
    const outcome = /<skipped\b/.test(body) ? "skipped" : /<(failure|error)\b/.test(body) ? "failed" : "passed";
    const { file, classname = "", name = "" } = attributesOf(tag);
    if (!file) return [{ name: testName(classname, name), outcome }];

    const path = repositoryPath(file, directory);
    // pytest gives no class for a file that it could not collect, and otherwise starts the class with the module.
    const dotted = file.replace(/\.py$/, "").replaceAll("/", ".");
    const suite = classname.startsWith(dotted) ? classname.slice(dotted.length + 1) : classname;
    return [{ name: classname ? testName(path, suite, name) : wholeFile(path), outcome }];
  });
}

function attributesOf(tag: string): Record<string, string | undefined> {
  const unescaped = (value: string): string =>
    value.replace(/&(\w+);/g, (entity, name: string) => ENTITIES[name] ?? entity);
  return Object.fromEntries([...tag.matchAll(ATTRIBUTE)].map(([, key = "", value = ""]) => [key, unescaped(value)]));
}
