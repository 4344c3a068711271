import { posix } from "node:path";
import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { rules as recommended } from "@secretlint/secretlint-rule-preset-recommend";

const RULE_PREFIX = "@secretlint/secretlint-rule-";
const OWN_KEY = "provider key of this organisation";
const PROJECT_SECRET = "secret of this project";
const MAX_LINTED_BYTES = 16 * 1024 * 1024;

/** Without the rule that obeys `secretlint-disable` comments, which whoever wrote the secret could write too. */
const RULES = recommended
  .map((rule) => ({ id: rule.meta.id, rule }))
  .filter(({ id }) => id !== `${RULE_PREFIX}filter-comments`);

// The profiler has no switch. It keeps every mark and searches them all at the next, which a worker cannot afford.
secretLintProfiler.mark = () => undefined;

interface Sighting {
  secret: string;
  rule: string;
  allowable: boolean;
  /** Those that it spans, counted from 1. */
  lines: number[];
}

/** Known formats are looked for in text, and `ownKeys` in any file. */
export async function spotSecrets(
  path: string,
  bytes: Buffer,
  ownKeys: string[],
  projectSecrets: string[] = [],
): Promise<Sighting[]> {
  const content = bytes.toString().replace(/^\uFEFF/, "");
  const sighting = (start: number, end: number, rule: string): Sighting => {
    const secret = content.slice(start, end);
    const first = content.slice(0, start).split("\n").length;
    const lines = secret.split("\n").map((_, offset) => first + offset);
    return { secret, rule, allowable: rule !== OWN_KEY, lines };
  };

  const sightingsOf = (texts: string[], rule: string) =>
    texts.flatMap((text) => placesOf(text, content).map((at) => sighting(at, at + text.length, rule)));
  const own = [...sightingsOf(ownKeys, OWN_KEY), ...sightingsOf(projectSecrets, PROJECT_SECRET)];
  if (bytes.length > MAX_LINTED_BYTES || bytes.includes(0)) return own;

  // Told of a .p12, a rule would open that path on the worker's own disk.
  const ext = posix.extname(path).replace(".p12", "");
  const { messages } = await lintSource({
    source: { content, filePath: path, ext, contentType: "text" },
    options: { config: { rules: RULES }, noPhysicFilePath: true },
  });
  const known = messages.map(({ range: [start, end], ruleId }) =>
    sighting(start, end, ruleId.replace(RULE_PREFIX, "")),
  );
  return [...own, ...known.filter(({ secret }) => !ownKeys.includes(secret))];
}

function placesOf(key: string, content: string): number[] {
  const places: number[] = [];
  for (let at = content.indexOf(key); at >= 0; at = content.indexOf(key, at + key.length)) places.push(at);
  return places;
}
