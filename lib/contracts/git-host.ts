import { z } from "zod";
import { budgetSchema } from "./runs";
import { autonomySchema } from "./words";

/** An issue that is given this label starts a run. */
export const ISSUE_LABEL = "proofline";

export const gitHostKindSchema = z.enum(["github", "gitea"]);
export type GitHostKind = z.infer<typeof gitHostKindSchema>;

export const GIT_HOST_NAMES: Record<GitHostKind, string> = { github: "GitHub", gitea: "Gitea" };

/** A run from an issue opens one by itself in either case. */
export const pullRequestsSchema = z.enum(["on_request", "automatic"]);
export type PullRequests = z.infer<typeof pullRequestsSchema>;

/** How a run that a label starts is set up. */
const labelledRunsSchema = z.object({ autonomy: autonomySchema, budgetUsd: budgetSchema.shape.usd.unwrap() });

/** What is left out stays as it is. */
export const gitHostChangeSchema = z.object({
  kind: gitHostKindSchema.optional(),
  pullRequests: pullRequestsSchema.optional(),
  labelledRuns: labelledRunsSchema.partial().optional(),
});
export type GitHostChange = z.infer<typeof gitHostChangeSchema>;

export const gitHostViewSchema = z.object({
  /** Null until an admin names it, unless the upstream's address gives it away. */
  kind: gitHostKindSchema.nullable(),
  pullRequests: pullRequestsSchema,
  labelledRuns: labelledRunsSchema,
  /** Where the host sends its events, and in whose name they start runs. Null: a label starts nothing. */
  webhook: z.object({ url: z.string(), startsAs: z.string() }).nullable(),
});
export type GitHostView = z.infer<typeof gitHostViewSchema>;

/** The secret is in this answer and in no other. */
export const issuedHostWebhookSchema = z.object({ url: z.string(), secret: z.string() });
export type IssuedHostWebhook = z.infer<typeof issuedHostWebhookSchema>;

export const pullRequestViewSchema = z.object({
  /** `opened`: the host has the run's head, its report and its commit status. */
  status: z.enum(["opening", "opened", "failed"]),
  /** Both are set once it exists on the host, even if a later step failed. */
  number: z.number().nullable(),
  url: z.string().nullable(),
  /** Why the last try failed, with the host's own words. While it is `opening`, another try follows by itself. */
  problem: z.string().nullable(),
});
export type PullRequestView = z.infer<typeof pullRequestViewSchema>;

export const runOnHostSchema = z.object({
  /** Null until one is asked for. */
  pullRequest: pullRequestViewSchema.nullable(),
  /** The issue that the run came from. `problem` is why the comment on it could not be written. */
  issue: z.object({ number: z.number(), url: z.string(), problem: z.string().nullable() }).nullable(),
});
export type RunOnHost = z.infer<typeof runOnHostSchema>;
