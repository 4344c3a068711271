import { z } from "zod";
import { AppError } from "@/lib/contracts/errors";
import { shorten, storable } from "@/lib/core/text";

const MAX_BODY_MEGABYTES = 2;
const MAX_BODY_BYTES = MAX_BODY_MEGABYTES * 1024 * 1024;
const MAX_ISSUES_NAMED = 5;

/** An empty body counts as `{}`. */
export async function readJson<Schema extends z.ZodType>(request: Request, schema: Schema): Promise<z.output<Schema>> {
  return parseInput(parseJson(await readBody(request)), schema);
}

export function readQuery<Schema extends z.ZodType>(request: Request, schema: Schema): z.output<Schema> {
  return parseInput(Object.fromEntries(new URL(request.url).searchParams), schema);
}

/** Every string in the result can be stored. */
export function parseInput<Schema extends z.ZodType>(input: unknown, schema: Schema): z.output<Schema> {
  const result = schema.safeParse(input, {
    error: (issue) => (issue.input === undefined ? "This is required." : undefined),
  });
  if (result.success) return storable(result.data);
  throw new AppError("invalid", result.error.issues.slice(0, MAX_ISSUES_NAMED).map(describeIssue).join(" "));
}

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  const sentence = shorten(message.replace(/\.?$/, "."), 300);
  return path.length > 0 ? `${shorten(z.core.toDotPath(path), 100)}: ${sentence}` : sentence;
}

/** Stops reading at the limit, whatever length the request declares. */
export async function readBody(request: Request): Promise<Buffer<ArrayBuffer>> {
  const refusePastLimit = (bytes: number) => {
    if (bytes > MAX_BODY_BYTES) throw new AppError("too_large", `A request may be at most ${MAX_BODY_MEGABYTES} MB.`);
  };
  refusePastLimit(Number(request.headers.get("content-length")));

  const reader = request.body?.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  while (reader) {
    const { done, value } = await reader.read().catch(() => {
      throw new AppError("invalid", "The request ended before its whole body had arrived.");
    });
    if (done) break;
    refusePastLimit((size += value.length));
    chunks.push(value);
  }
  return Buffer.concat(chunks);
}

function parseJson(body: Buffer): unknown {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(body);
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch {
    // The parser's message quotes the body, which may hold a password or a key.
    throw new AppError("invalid", "The request's body is not valid JSON in UTF-8.");
  }
}
