import { z } from "zod";
import { MEGABYTE } from "@/lib/contracts/briefs";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { shorten, storable } from "@/lib/core/text";

interface BodyLimit {
  bytes: number;
  refusal: string;
}

export function atMost(megabytes: number): BodyLimit {
  return { bytes: megabytes * MEGABYTE, refusal: `A request may be at most ${megabytes} MB.` };
}

const USUAL_LIMIT = atMost(2);
const MAX_DISCARDED_BYTES = 32 * MEGABYTE;
const MAX_ISSUES_NAMED = 5;
const MAX_NESTING = 64;

/** An empty body counts as `{}`. */
export async function readJson<Schema extends z.ZodType>(
  request: Request,
  schema: Schema,
  limit?: BodyLimit,
): Promise<z.output<Schema>> {
  return parseInput(parseJson(await readBody(request, limit)), schema);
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

/** Refuses as soon as the limit is passed, whatever length the request declares. */
export async function readBody({ headers, body }: Request, limit = USUAL_LIMIT): Promise<Buffer<ArrayBuffer>> {
  const tooLarge = () => new AppError("too_large", limit.refusal);
  if (Number(headers.get("content-length")) > limit.bytes) throw tooLarge();
  if (!body) return Buffer.alloc(0);

  const reader = body.getReader();
  const chunks: Uint8Array[] = [];
  const ended = await readUpTo(reader, limit.bytes, (chunk) => chunks.push(chunk)).catch(() => {
    throw new AppError("invalid", "The request ended before its whole body had arrived.");
  });
  if (ended) return Buffer.concat(chunks);

  // A body that is left half read would block the caller's next request on the same connection.
  readUpTo(reader, MAX_DISCARDED_BYTES).catch(() => undefined);
  throw tooLarge();
}

/** Whether the stream ended within `maxBytes`. */
async function readUpTo(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  maxBytes: number,
  keep?: (chunk: Uint8Array) => void,
): Promise<boolean> {
  for (let size = 0; size <= maxBytes;) {
    const { done, value } = await reader.read();
    if (done) return true;
    size += value.length;
    keep?.(value);
  }
  return false;
}

function parseJson(body: Buffer): unknown {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(body);
    refuseDeepJson(text);
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch (error) {
    if (isAppError(error)) throw error;
    // The parser's message quotes the body, which may hold a password or a key.
    throw new AppError("invalid", "The request's body is not valid JSON in UTF-8.");
  }
}

/** Before parsing, since whatever walks the value would run out of stack. */
function refuseDeepJson(text: string): void {
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < text.length; at += 1) {
    const character = text[at];
    if (character === "\\") at += 1;
    else if (character === '"') quoted = !quoted;
    else if (quoted) continue;
    else if (character === "}" || character === "]") depth -= 1;
    else if ((character === "{" || character === "[") && (depth += 1) > MAX_NESTING) {
      throw new AppError("too_large", `A request's JSON may be nested at most ${MAX_NESTING} levels deep.`);
    }
  }
}
