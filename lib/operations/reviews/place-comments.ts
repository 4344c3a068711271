import { AppError } from "@/lib/contracts/errors";
import { anchorSchema, type LineAnchor, type NewComment } from "@/lib/contracts/reviews";
import type { PlacedComment } from "@/lib/core/review/spell-out";
import { shortCommit, shorten, storableText } from "@/lib/core/text";
import { readFile } from "@/lib/git/files";
import type { Repository } from "@/lib/git/repository";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { repositoryWith } from "../runs/run-commits";

const MAX_KEPT_LINE_LENGTH = 1000;

export type UnnumberedComment = Omit<PlacedComment, "number">;

/** Finds what each comment is on. A line's text comes from the repository, never from the sender. */
export async function placeComments(
  orgId: string,
  runId: string,
  comments: NewComment[],
): Promise<UnnumberedComment[]> {
  const commits = comments.flatMap(({ on }) => (on.kind === "line" ? on.commit : []));
  const repository = await repositoryWith(orgId, runId, commits);

  async function place(on: NewComment["on"]): Promise<Omit<UnnumberedComment, "text">> {
    if (on.kind === "comment") return inOrganisation(orgId, (tx) => inThreadOf(tx, runId, on.number));
    if (on.kind === "line") return { anchor: { ...on, text: await lineAt(repository, on) }, thread: null };
    if (on.kind === "run") return { anchor: on, thread: null };

    const task = await inOrganisation(orgId, (tx) =>
      tx.task.findFirst({ where: { runId, key: on.key }, select: { id: true, title: true } }),
    );
    if (!task) throw new AppError("invalid", "A comment is on a task that this run does not have.");
    return { anchor: { ...on, ...task }, thread: null };
  }

  const placed: UnnumberedComment[] = [];
  for (const { on, text } of comments) placed.push({ ...(await place(on)), text });
  return placed;
}

async function lineAt(repository: Repository, { commit, path, line }: Omit<LineAnchor, "text">): Promise<string> {
  const content = await readFile(repository, commit, path);
  const text = content?.replace(/\r?\n$/, "").split(/\r?\n/)[line - 1];
  if (text === undefined) throw new AppError("invalid", `${path} has no line ${line} at ${shortCommit(commit)}.`);
  return shorten(storableText(text), MAX_KEPT_LINE_LENGTH);
}

/** A reply to a reply joins the same thread. */
async function inThreadOf(tx: Transaction, runId: string, number: number): Promise<Omit<UnnumberedComment, "text">> {
  const comment = await tx.comment.findFirst({ where: { runId, number } });
  if (!comment) throw new AppError("invalid", `This run has no comment ${number} to reply to.`);
  return {
    anchor: anchorSchema.parse(comment.anchor),
    thread: { number: comment.replyTo ?? number, text: comment.text },
  };
}
