import type { CrewEvent } from "./crew";
import type { Denial } from "./network";
import type {
  AgentRole,
  CheckKind,
  CheckpointType,
  Decider,
  MessageStatus,
  PhaseKind,
  RunStatus,
  Stage,
  TaskStatus,
  Vendor,
  Verdict,
} from "./words";

/** What a running phase reports. The log adds the phase's id. */
export type SessionEvent =
  | { type: "phase.started" }
  | { type: "session.started"; role: AgentRole; vendor: Vendor; model: string }
  | { type: "agent.text"; text: string }
  /** `summary` is one line: the command, or the file. */
  | { type: "agent.tool.started"; callId: string; name: string; summary: string }
  | { type: "agent.tool.ended"; callId: string; ok: boolean; output: string }
  | { type: "check.started"; kind: CheckKind | "criterion" | "app"; criterionId: string | null; command: string }
  | { type: "check.output"; text: string }
  | { type: "check.ended"; verdict: Verdict; exitCode: number | null; durationMs: number }
  | ({ type: "host.refused" } & Denial)
  | { type: "usage"; tokens: number; usd: number }
  | { type: "notice"; text: string };

/** What a decision of the engine reports. */
export type EngineEvent =
  | CrewEvent
  | { type: "run.status"; status: RunStatus; reason: string | null }
  | { type: "run.stage"; stage: Stage }
  | { type: "run.head"; commit: string; taskId: string }
  | { type: "run.budget"; usd: number; tokens: number | null }
  | { type: "run.delivery"; status: "waiting" | "merging" | "merged" | "refused"; detail: string | null }
  /** A parent's manifest, or a criterion of one of its parts, has changed. */
  | { type: "parts" }
  | { type: "plan.adopted"; version: number }
  | { type: "task.status"; taskId: string; status: TaskStatus }
  | { type: "attempt.failed"; taskId: string; attempt: number; summary: string }
  | { type: "phase.queued"; phaseId: string; kind: PhaseKind; taskId: string | null }
  | { type: "phase.held"; phaseId: string }
  /** A standalone phase has published a result. */
  | { type: "phase.result"; phaseId: string }
  | { type: "phase.ended"; phaseId: string; summary: string }
  | { type: "decision"; by: Decider; summary: string; reason: string }
  | { type: "checkpoint.opened"; checkpointId: string; checkpointType: CheckpointType; question: string }
  | { type: "checkpoint.votes"; checkpointId: string; approvals: number; required: number }
  | { type: "checkpoint.closed"; checkpointId: string }
  /** Review comments were added, or something was done about them. */
  | { type: "comments" }
  | { type: "message"; messageId: string; from: "user" | "lead"; text: string }
  | { type: "message.status"; messageId: string; status: MessageStatus }
  | { type: "notice"; text: string; phaseId?: string };

export type NewEvent = EngineEvent | (SessionEvent & { phaseId: string });

/** An entry of a run's log. `seq` counts from 1 without gaps. */
export type RunEvent = NewEvent & { seq: number; at: string };
