import type { ZodType } from "zod";
import type { SessionEvent } from "@/lib/contracts/events";
import type { AgentRole, Vendor } from "@/lib/contracts/words";
import type { Interruption, Snapshot } from "@/lib/core/phase";
import type { Meter } from "@/lib/sessions/gateway";
import type { Launch, Session } from "@/lib/sessions/session";
import type { Freezer } from "./freezer";
import type { StreamChunk } from "./raw-stream";

export type Conversation = NonNullable<Snapshot["conversation"]>;

export interface MeteredModel {
  model: string;
  meter: Meter;
}

export type LaunchAdditions = Omit<Launch, "command" | "args" | "stdin" | "covers" | "gateway" | "shown">;

export interface AgentRequest<Answer> extends MeteredModel {
  session: Session;
  role: AgentRole;
  taskId: string | null;
  provider: { vendor: Vendor; apiKey: string; baseUrl: string | null; trusted?: boolean };
  /** Tried in turn if the provider does not know the model. */
  spareModels?: MeteredModel[];
  prompt: string;
  /** Continues this conversation with a shorter prompt. If that cannot be done, `prompt` starts a new one. */
  resume: { conversation: Conversation; prompt: string } | null;
  schema: ZodType<Answer>;
  /** A flat object to give the CLI when `schema` is a union. */
  outputSchema?: ZodType;
  /** What the schema cannot say. Returns exact errors, or none. */
  validate?: (answer: Answer) => string[];
  /** Marks a question that asks for a verdict. An approval does not count if every tool call failed. */
  approves?: (answer: Answer) => boolean;
  /** Added to every launch of the CLI. */
  launch?: LaunchAdditions;
  /** How often an answer that cannot be used goes back with its errors. */
  reasks: number;
  /** Model requests in one launch. */
  maxTurns: number;
  /** For all launches together, without the time spent frozen. */
  wallTimeMs: number;
  /** How long the CLI may print nothing while no tool call or model request is open. */
  silenceMs?: number;
  signal: AbortSignal;
  emit: (event: SessionEvent) => void | Promise<void>;
  freezer: Freezer;
  onLaunch: (launch: { id: string; model: string; prompt: string; repair: string | null }) => Promise<void>;
  /** Called each time that the CLI's process has started. */
  onRunning?: () => void;
  onStream: (launchId: string, chunks: StreamChunk[]) => Promise<void>;
  onAnswer: (launch: { id: string; answer: string }) => Promise<void>;
}

/** A request without what only the reading of its answer needs. */
export type Question = Omit<AgentRequest<unknown>, "validate" | "approves">;

/** `limit`: turns, wall time, silence or output. `gave_up`: an error of the work's own, such as a full context. */
export type Unanswered = { type: "limit" | "gave_up"; detail: string } | Interruption;

export interface AgentReply<Answer> {
  ending: { type: "answered"; answer: Answer } | Unanswered;
  /** Null when nothing happened that is worth continuing. Works after an abort, until the session is closed. */
  saveConversation(): Promise<Snapshot["conversation"]>;
}
