import { z } from "zod";
import { vendorSchema, workflowSchema } from "./words";

export const MAX_SIGNAL_LENGTH = 1000;

const time = z.iso.datetime();

/** A crew divides a task into these, one for each agent. */
export const partSchema = z.enum(["design", "implementation", "tests"]);
export type Part = z.infer<typeof partSchema>;

/** Whose work a peer review is about: an agent of a crew, or the solo workflow's executor. */
export const seatSchema = z.enum([...partSchema.options, "executor"]);
export type Seat = z.infer<typeof seatSchema>;

export const SEAT_NAMES: Record<Seat, string> = {
  design: "Design",
  implementation: "Implementation",
  tests: "Tests and review",
  executor: "Executor",
};

/** In falling order. */
export const lineUpSchema = z.enum(["all", "without_openai", "without_anthropic", "without_google", "one_vendor"]);
export type LineUp = z.infer<typeof lineUpSchema>;

export const LINE_UP_NAMES: Record<LineUp, string> = {
  all: "All three",
  without_openai: "Without Codex",
  without_anthropic: "Without Claude",
  without_google: "Without Gemini",
  one_vendor: "One vendor",
};

export const signalNameSchema = z.enum(["progress", "step_done", "blocker", "request_review", "complete"]);
export type SignalName = z.infer<typeof signalNameSchema>;

export const peerVerdictSchema = z.enum(["approved", "concerns", "blocker"]);
export type PeerVerdict = z.infer<typeof peerVerdictSchema>;

/** `unread`: nobody objected, but some work got no readable review. The agents go on, and nothing is approved. */
export const peerDecisionSchema = z.enum(["stop", "pause", "warn", "continue", "unread"]);
export type PeerDecision = z.infer<typeof peerDecisionSchema>;

/** `complete`: every agent has finished. */
export const reviewTriggerSchema = z.object({
  cause: z.enum(["step_done", "blocker", "request_review", "complete", "time", "person"]),
  /** Null when it is about everyone's work. */
  seat: seatSchema.nullable(),
  /** The agent's words, or the person's name. */
  text: z.string(),
});
export type ReviewTrigger = z.infer<typeof reviewTriggerSchema>;

export const peerFindingSchema = z.object({ to: seatSchema, text: z.string() });
export type PeerFinding = z.infer<typeof peerFindingSchema>;

export const peerReviewSchema = z.object({
  vendor: vendorSchema,
  of: z.array(seatSchema),
  /** No other vendor was left, so it read work of its own. */
  ownWork: z.boolean(),
  /** Null when it gave no usable review. */
  verdict: peerVerdictSchema.nullable(),
  summary: z.string(),
  findings: z.array(peerFindingSchema),
});
export type PeerReview = z.infer<typeof peerReviewSchema>;

export const cycleViewSchema = z.object({
  number: z.number(),
  stage: z.enum(["freezing", "reviewing", "clarifying", "asking", "ended"]),
  triggers: z.array(reviewTriggerSchema),
  reviews: z.array(peerReviewSchema),
  /** Null until the last reviewer has answered, and in a cycle that was called off. */
  decision: peerDecisionSchema.nullable(),
  /** The lead's words after a pause, or people's after a stop. */
  direction: z.string().nullable(),
  startedAt: time,
  endedAt: time.nullable(),
});
export type CycleView = z.infer<typeof cycleViewSchema>;

export const assignmentSchema = z.object({
  work: z.string().trim().min(1).max(10_000),
  files: z.array(z.string()).max(200),
});
export type Assignment = z.infer<typeof assignmentSchema>;

export const crewViewSchema = z.object({
  stage: z.enum(["preflight", "breakdown", "building", "combining", "done"]),
  /** Null until the preflight has passed. */
  lineUp: z.object({ name: lineUpSchema, why: z.string() }).nullable(),
  interfaces: z.string().nullable(),
  members: z.array(
    z.object({
      part: partSchema,
      vendor: vendorSchema,
      assignment: assignmentSchema,
      status: z.enum(["working", "complete", "blocked", "unfinished"]),
      handovers: z.array(z.object({ from: vendorSchema, to: vendorSchema, at: time })),
    }),
  ),
  signals: z.array(z.object({ part: partSchema, name: signalNameSchema, text: z.string(), at: time })),
});
export type CrewView = z.infer<typeof crewViewSchema>;

/** What happened while one attempt was being built. */
export const timelineViewSchema = z.object({
  crew: crewViewSchema.nullable(),
  cycles: z.array(cycleViewSchema),
  /** A peer review has been asked for, and has not begun. */
  reviewDue: z.boolean(),
});
export type TimelineView = z.infer<typeof timelineViewSchema>;

export const taskChangeSchema = z.object({ workflow: workflowSchema });
export type TaskChange = z.infer<typeof taskChangeSchema>;
