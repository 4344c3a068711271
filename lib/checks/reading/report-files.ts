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
/** What a test printed is in these, and may look like any tag. */
const NOT_MARKUP = /<!\[CDATA\[[^]*?(?:\]\]>|$)|<!--[^]*?(?:-->|$)/g;
const ENTITY = /&(?:(lt|gt|amp|quot|apos)|#(\d{1,6}|x[\da-fA-F]{1,5}));/g;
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
  const start = text.indexOf("<testsuite");
  if (start < 0) return [];
  const markup = text.slice(start).replace(NOT_MARKUP, "");
  const [, ...cases] = markup.split(/<testcase(?=\s)/);
  return cases.flatMap((rest): TestResult[] => {
    const [tag, selfClosing] = OPENING_TAG.exec(rest) ?? [];
    if (!tag) return [];
    const [body = "", closed] = selfClosing ? ["", true] : rest.slice(tag.length).split(/(<\/testcase>)/, 2);
    const outcome = /<skipped\b/.test(body) ? "skipped" : /<(failure|error)\b/.test(body) ? "failed" : "passed";
    // A report that was cut off may have lost this test's failure.
    if (!closed && outcome === "passed") return [];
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
    value.replace(
      ENTITY,
      (_, name: string, code: string) => ENTITIES[name] ?? String.fromCodePoint(Number(`0${code}`)),
    );
  return Object.fromEntries([...tag.matchAll(ATTRIBUTE)].map(([, key = "", value = ""]) => [key, unescaped(value)]));
}
