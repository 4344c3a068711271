import { z } from "zod";
import { parseJson } from "../parse-json";

const UNRATED = "unrated";
const SERIOUS = ["high", "critical", UNRATED];
const MAX_DEPTH = 6;

const advisorySchema = z.object({
  severity: z.string(),
  title: z.string(),
  url: z.string().optional(),
  name: z.string().optional(),
  module_name: z.string().optional(),
});
const berryAdvisorySchema = z
  .object({
    value: z.string(),
    children: z.object({ Severity: z.string(), Issue: z.string(), URL: z.string().optional() }),
  })
  .transform(({ value, children }) => ({
    name: value,
    severity: children.Severity,
    title: children.Issue,
    url: children.URL,
  }));
/** pip-audit gives no severity, so each of its findings counts. */
const pipPackageSchema = z
  .object({ name: z.string(), vulns: z.array(z.object({ id: z.string() })) })
  .transform(({ name, vulns }) => vulns.map(({ id }) => ({ name, title: id, severity: UNRATED })));

type Advisory = z.infer<typeof advisorySchema>;

/** The high and critical ones in the JSON of npm, pnpm, Yarn, Bun or pip-audit. Null when the output holds no advisory at all. */
export function readAdvisories(output: string): string[] | null {
  const documents = [...(output.match(/^\{.*\}$/gm) ?? []), indentedDocumentIn(output)];
  const advisories = documents.flatMap((text) => advisoriesIn(parseJson(text), "", 0));
  if (advisories.length === 0) return null;
  const serious = advisories
    .filter(({ severity }) => SERIOUS.includes(severity))
    .map(({ name, severity, title, url }) => `${name}: ${title} (${[severity, url].filter(Boolean).join(", ")})`);
  // An advisory is listed once for each way in which the package is reached.
  return [...new Set(serious)];
}

/** In two steps, since one pattern would read to the end from every line that opens one. */
function indentedDocumentIn(output: string): string {
  const start = output.search(/^\{$/m);
  return start < 0 ? "" : (/.*^\}$/msy.exec(output.slice(start))?.[0] ?? "");
}

/** Each tool nests them differently. Bun names the package only in the `key` above them. */
function advisoriesIn(value: unknown, key: string, depth: number): Advisory[] {
  if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return [];
  const advisory: Advisory | undefined =
    advisorySchema.safeParse(value).data ?? berryAdvisorySchema.safeParse(value).data;
  if (advisory) return [{ ...advisory, name: advisory.module_name ?? advisory.name ?? key }];
  return (
    pipPackageSchema.safeParse(value).data ??
    Object.entries(value).flatMap(([name, item]) => advisoriesIn(item, Array.isArray(value) ? key : name, depth + 1))
  );
}
