import { z } from "zod";
import { AppError } from "@/lib/contracts/errors";
import type { Labelling } from "@/lib/core/git-host/label-event";
import type { CommitStatus, PullRequestText } from "@/lib/core/git-host/pull-request-text";

export const pullSchema = z.object({ number: z.int32(), state: z.string() });
export type Pull = z.infer<typeof pullSchema>;
export const pullWithHeadSchema = pullSchema.extend({ head: z.object({ sha: z.string().regex(/^[0-9a-f]*$/) }) });

export const issueSchema = z.object({
  title: z.string(),
  body: z.string().nullish(),
  pull_request: z.unknown().optional(),
});
export type Issue = z.infer<typeof issueSchema>;

export const commentSchema = z.object({ id: z.int(), body: z.string().default("") });
export type Comment = z.infer<typeof commentSchema>;

export interface Branches {
  head: string;
  base: string;
}

/** One repository on its host. A call fails with an `Outage` if it may work later, and else with an `AppError`. */
export interface HostApi {
  /** Fails unless the host is of this kind, and shows the repository. */
  check(): Promise<void>;
  /** Open or not. */
  findPull(branches: Branches): Promise<Pull | null>;
  getPull(number: number): Promise<z.infer<typeof pullWithHeadSchema>>;
  createPull(pull: Branches & PullRequestText): Promise<Pull>;
  setPullBody(number: number, body: string): Promise<void>;
  setStatus(commit: string, status: CommitStatus): Promise<void>;
  getIssue(number: number): Promise<Issue>;
  /** With when and by whom our label was put on. Null if something else caused the event. */
  confirmLabelling(told: Labelling): Promise<Labelling | null>;
  /** Whether they could put a label on anyone's issue. */
  mayLabel(login: string): Promise<boolean>;
  listComments(issue: number, since: Date): Promise<Comment[]>;
  createComment(issue: number, body: string): Promise<Comment>;
  setCommentBody(id: number, body: string): Promise<void>;
}

export const repositorySchema = z.object({ full_name: z.string() });

/** A tenant names the host, so its answers are input like any other. */
export function readAnswer<Value>(schema: z.ZodType<Value>, answer: unknown): Value {
  const result = schema.safeParse(answer);
  if (result.success) return result.data;
  throw new AppError("conflict", "The host's answer makes no sense. Check its kind in the project's settings.");
}
