import { z } from "zod";
import { ISSUE_LABEL } from "@/lib/contracts/git-host";
import { fullName, type HostedRepository } from "./addresses";
import type { IssueText } from "./issue-text";

const labelSchema = z.object({ name: z.string() });
export const hostUserSchema = z.object({ login: z.string() });

/** GitHub names the label that was added. Gitea says only that the labels changed, and which the issue now has. */
const eventSchema = z.object({
  action: z.enum(["labeled", "label_updated"]),
  label: labelSchema.optional(),
  sender: hostUserSchema,
  repository: z.object({ full_name: z.string() }),
  issue: z.object({
    number: z.int32().positive(),
    state: z.literal("open"),
    user: hostUserSchema.nullish(),
    title: z.string(),
    body: z.string().nullish(),
    labels: z.array(labelSchema).nullish(),
    updated_at: z.iso.datetime({ offset: true }),
    pull_request: z.null().optional(),
  }),
});

export interface Labelling extends IssueText {
  number: number;
  /** By the host's clock. It tells one labelling from the next, which a delivery's id does not: a replay may get a new one. */
  at: string;
  /** Who put it on. */
  by: string;
  /** Who wrote the issue. Null if their account is gone. */
  author: string | null;
}

export const isOurLabel = ({ name }: { name: string }): boolean => name.toLowerCase() === ISSUE_LABEL;

/** Null unless, by this event, an open issue of the repository may just have been given the label. */
export function labellingIn(payload: unknown, repository: HostedRepository): Labelling | null {
  const event = eventSchema.safeParse(payload).data;
  if (event?.repository.full_name.toLowerCase() !== fullName(repository).toLowerCase()) return null;

  const { label, issue, sender } = event;
  if (!(label ? [label] : (issue.labels ?? [])).some(isOurLabel)) return null;
  const { number, title, body, user } = issue;
  return { number, title, body: body ?? "", at: issue.updated_at, by: sender.login, author: user?.login ?? null };
}
