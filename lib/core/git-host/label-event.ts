import { z } from "zod";
import { ISSUE_LABEL } from "@/lib/contracts/git-host";
import { fullName, type HostedRepository } from "./addresses";
import type { IssueText } from "./issue-text";

const labelSchema = z.object({ name: z.string() });
const labelsSchema = z.array(labelSchema).nullish();

/** GitHub names the one label that was added. Gitea lists what was added and what was removed. */
const eventSchema = z.object({
  action: z.enum(["labeled", "label_updated"]),
  label: labelSchema.optional(),
  changes: z.object({ added_labels: labelsSchema, removed_labels: labelsSchema }).nullish(),
  repository: z.object({ full_name: z.string() }),
  issue: z.object({
    number: z.int32().positive(),
    state: z.literal("open"),
    title: z.string(),
    body: z.string().nullish(),
    updated_at: z.string().max(100),
    pull_request: z.null().optional(),
  }),
});

export interface Labelling extends IssueText {
  number: number;
  /** By the host's clock. It tells one labelling from the next, which a delivery's id does not: Gitea's replays get new ones. */
  at: string;
}

const isOurs = ({ name }: { name: string }): boolean => name.toLowerCase() === ISSUE_LABEL;

/** Null unless the event says that an open issue of this repository has just been given the label. */
export function labellingIn(payload: unknown, repository: HostedRepository): Labelling | null {
  const event = eventSchema.safeParse(payload).data;
  if (event?.repository.full_name.toLowerCase() !== fullName(repository).toLowerCase()) return null;

  const { label, changes, issue } = event;
  const added = label ? [label] : (changes?.added_labels ?? []);
  // Where Gitea replaces all of an issue's labels, one that stays is in both lists.
  if (!added.some(isOurs) || changes?.removed_labels?.some(isOurs)) return null;
  return { number: issue.number, title: issue.title, body: issue.body ?? "", at: issue.updated_at };
}
