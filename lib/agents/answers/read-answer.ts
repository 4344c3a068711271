import { z } from "zod";
import { storableText } from "@/lib/core/text";
import { redact } from "@/lib/platform/redact";
import { findJson } from "./find-json";
import { fieldNames } from "./output-schema";

interface AnswerRules<Answer> {
  schema: z.ZodType<Answer>;
  /** What the schema cannot say. Returns exact errors, or none. */
  validate?: (answer: Answer) => string[];
}

type ReadAnswer<Answer> = { answer: Answer } | { errors: string[] };

export function readAnswer<Answer>(
  text: string,
  { schema, validate }: AnswerRules<Answer>,
  secrets: readonly string[],
): ReadAnswer<Answer> {
  const found = findJson(text, [...new Set(fieldNames(schema))]);
  // The parser's complaint quotes the text, and may cut a character in two.
  if ("error" in found) return { errors: [cleanText(found.error, secrets)] };

  const parsed = schema.safeParse(cleaned(found.value, secrets));
  if (!parsed.success) return { errors: parsed.error.issues.map(describeIssue) };

  const errors = validate?.(parsed.data) ?? [];
  return errors.length === 0 ? { answer: parsed.data } : { errors };
}

/** Deeper than any answer's schema, and far short of the call stack. */
const MAX_DEPTH = 32;

/**
 * A null field counts as absent, which is how a strict schema spells an optional one. Strings are cleaned after
 * parsing, because JSON's escapes can hide a secret or a NUL from a look at the text.
 */
function cleaned(value: unknown, secrets: readonly string[], depth = 0): unknown {
  if (typeof value === "string") return cleanText(value, secrets);
  if (value === null || typeof value !== "object" || depth > MAX_DEPTH) return value;

  const clean = (inner: unknown): unknown => cleaned(inner, secrets, depth + 1);
  if (Array.isArray(value)) return value.map(clean);
  const fields = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(fields.map(([name, field]) => [name, clean(field)]));
}

function cleanText(text: string, secrets: readonly string[]): string {
  return storableText(redact(text, secrets));
}

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  return path.length === 0 ? message : `${z.core.toDotPath(path)}: ${message}`;
}
