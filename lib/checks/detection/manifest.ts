import { parse } from "smol-toml";
import { z } from "zod";
import { parseJson } from "../parse-json";

/** What `npm init` writes. */
const PLACEHOLDER_TEST = /^echo\s+"Error: no test specified"\s*&&\s*exit 1$/;

export const stringsSchema = z
  .array(z.unknown())
  .catch([])
  .transform((items) => items.filter((item) => typeof item === "string"));
export const tableSchema = z.record(z.string(), z.unknown()).catch({});

const manifestSchema = z.object({
  scripts: tableSchema.transform(realScripts),
  packageManager: z.string().catch(""),
  workspaces: z
    .union([z.object({ packages: stringsSchema }).transform(({ packages }) => packages), stringsSchema])
    .catch([]),
  dependencies: tableSchema,
  devDependencies: tableSchema,
  optionalDependencies: tableSchema,
  peerDependencies: tableSchema,
});
export type Manifest = z.infer<typeof manifestSchema>;

/** Null for a package.json that npm could not read either. */
export function parseManifest(text: string | null): Manifest | null {
  return manifestSchema.safeParse(parseJson(text ?? "")).data ?? null;
}

function realScripts(scripts: Record<string, unknown>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(scripts).flatMap(([name, script]) =>
      typeof script === "string" && script.trim() && !PLACEHOLDER_TEST.test(script.trim()) ? [[name, script]] : [],
    ),
  );
}

/** Looks up a dotted key. Nothing is found in a file that is missing or is not TOML. */
export function parseToml(text: string | null): (key: string) => unknown {
  try {
    const document: unknown = parse(text ?? "");
    return (key) => key.split(".").reduce((value, part) => tableSchema.parse(value)[part], document);
  } catch {
    return () => undefined;
  }
}
