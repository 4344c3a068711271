// What a scripted model can do in one turn. A session is a list of steps, and its last step repeats.
import type { TokenUsage } from "@/lib/core/models";
import type { WireError } from "@/lib/core/models/error-body";

export type ToolAction =
  | { type: "shell"; command: string }
  | { type: "read"; path: string }
  | { type: "create"; path: string; content: string };

export type Ending = { type: "say"; text: string } | { type: "answer"; json: object };

export interface Refusal extends WireError {
  headers: Record<string, string>;
}

export interface Step {
  action: ToolAction | Ending | { type: "refuse"; refusal: Refusal };
  narration?: string;
  usage?: Partial<TokenUsage>;
  after?: Promise<unknown>;
  durationMs?: number;
  /** What becomes of a stream halfway through. */
  cut?: "drop" | "stall" | "error";
}

/** The CLIs refuse or rewrite some commands, such as substitutions and a bare `sleep`. */
const MEETS_A_FILTER = /[$`\n]|[<>]\(|\bsleep\b/;

const base64 = (content: string | Uint8Array): string => Buffer.from(content).toString("base64");

export function quote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** Runs a script through the CLI's own shell tool. */
export function shell(script: string): Step {
  const command = MEETS_A_FILTER.test(script) ? `echo ${base64(script)} | base64 -d | sh` : script;
  return { action: { type: "shell", command } };
}

/** Writes files of any kind through the shell, replacing what is there. */
export function write(files: Record<string, string | Uint8Array>): Step {
  const lines = Object.entries(files).map(([path, content]) => {
    const target = quote(`./${path}`);
    return `mkdir -p "$(dirname ${target})" && echo '${base64(content)}' | base64 -d > ${target}`;
  });
  return shell(lines.join("\n"));
}

/** Reads one file through the CLI's own tool. */
export function read(path: string): Step {
  return { action: { type: "read", path } };
}

/** Writes one text file, ending in a newline, through the CLI's own tool. To replace a file, `read` it first. */
export function create(path: string, content: string): Step {
  return { action: { type: "create", path, content } };
}

/** Ends with this text, whatever schema was asked for. */
export function say(text: string): Step {
  return { action: { type: "say", text } };
}

/** Ends with this object, as structured output where the CLI asks for that. */
export function answer(json: object): Step {
  return { action: { type: "answer", json } };
}

/** Answers with an HTTP error in the vendor's own shape. */
export function refuse(
  status: number,
  headers: Record<string, string> = {},
  error: Partial<Omit<WireError, "status">> = {},
): Step {
  return { action: { type: "refuse", refusal: { message: "Refused by the script.", ...error, status, headers } } };
}

/** Says `narration` in the same turn, before the step's tool call. */
export function narrating(narration: string, step: Step): Step {
  return { ...step, narration };
}

/** Takes the step only once `promise` has resolved. */
export function after(promise: Promise<unknown>, step: Step): Step {
  return { ...step, after: promise };
}

/** Reports these tokens for the step, in the vendor's own convention. `input` is fresh input only. */
export function costing(usage: Partial<TokenUsage>, step: Step): Step {
  return { ...step, usage };
}

/** Spreads the step's stream over this long, so that a person can watch it. */
export function lasting(durationMs: number, step: Step): Step {
  return { ...step, durationMs };
}

/** Sends half of the step's stream, then cuts the connection. */
export function dropped(step: Step): Step {
  return { ...step, cut: "drop" };
}

/** Sends half of the step's stream, then nothing more until the client hangs up. */
export function stalled(step: Step): Step {
  return { ...step, cut: "stall" };
}

/** Sends half of the step's stream, then the vendor's error event. */
export function failing(step: Step): Step {
  return { ...step, cut: "error" };
}
