import { Document, type ErrorCode, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import type { z } from "zod";
import { AppError } from "@/lib/contracts/errors";
import { type Pipeline, pipelineSchema, roleSchema, type WrittenPipeline } from "@/lib/contracts/pipelines";
import { type Flaw, flawsOf } from "./flaws";

export interface Problem {
  line: number;
  message: string;
}

type Reading = { pipeline: Pipeline } | { problems: Problem[] };

const PROBLEMS_SHOWN = 20;
const LINE_WIDTH = 72;
/** Where the parser's own words are meant for programmers. */
const PLAINER: Partial<Record<ErrorCode, string>> = {
  MULTIPLE_DOCS: "A second document begins here. Save each pipeline by itself.",
  RESOURCE_EXHAUSTION: "This is nested too deeply.",
};

/** Reads YAML, and so also JSON. */
export function readPipeline(source: string): Reading {
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, prettyErrors: false, logLevel: "error" });
  const lineAt = (offset: number) => Math.max(1, lineCounter.linePos(offset).line);
  // Later errors of syntax mostly follow from the first.
  const [error] = document.errors;
  if (error) return { problems: [{ line: lineAt(error.pos[0]), message: PLAINER[error.code] ?? error.message }] };
  if (!isMap(document.contents))
    return { problems: [{ line: 1, message: "Write a pipeline as YAML or JSON, with a name and its roles." }] };

  const written = valueOf(document);
  if (written instanceof Error) return { problems: [{ line: 1, message: written.message }] };
  const parsed = pipelineSchema.safeParse(written, {
    error: ({ input }) => (input === undefined ? "This is missing." : undefined),
  });
  const flaws = parsed.success ? flawsOf(parsed.data) : parsed.error.issues.flatMap(flawsOfIssue);
  if (parsed.success && flaws.length === 0) return { pipeline: parsed.data };

  const problems = flaws.slice(0, PROBLEMS_SHOWN).map(({ path, message }) => ({
    line: lineAt(offsetOf(document, path)),
    message: `${placeOf(document, path)}: ${message}`,
  }));
  return { problems: problems.toSorted((a, b) => a.line - b.line) };
}

export function mustReadPipeline(source: string): Pipeline {
  const reading = readPipeline(source);
  if ("pipeline" in reading) return reading.pipeline;
  throw new AppError("invalid", reading.problems.map(({ line, message }) => `Line ${line}: ${message}`).join("\n"));
}

export function writePipeline(pipeline: WrittenPipeline): string {
  const document = new Document(pipeline, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_key, scalar) {
      // In a block, people can add a colon or a # to a prompt without breaking the YAML.
      if (String(scalar.value).length > LINE_WIDTH / 2) scalar.type = "BLOCK_FOLDED";
    },
  });
  return document.toString({ lineWidth: LINE_WIDTH });
}

/** An alias may point nowhere, or expand without end. */
function valueOf(document: Document): unknown {
  try {
    return document.toJS();
  } catch (error) {
    return error;
  }
}

function flawsOfIssue(issue: z.core.$ZodIssue): Flaw[] {
  if (issue.code !== "unrecognized_keys") return [issue];
  const known = Object.keys((issue.path.length === 0 ? pipelineSchema : roleSchema).shape).join(", ");
  return issue.keys.map((key) => ({ path: [...issue.path, key], message: `There is no such setting. Use ${known}.` }));
}

/** Where the setting is written, or for a missing one, what should have held it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}

/** Such as "reviewer, depends_on". */
function placeOf(document: Document, [setting, index, ofRole]: PropertyKey[]): string {
  if (setting !== "roles" || typeof index !== "number") return String(setting);
  const id = document.getIn(["roles", index, "id"]);
  const role = typeof id === "string" && id ? id : `role ${index + 1}`;
  return ofRole === undefined ? role : `${role}, ${String(ofRole)}`;
}
