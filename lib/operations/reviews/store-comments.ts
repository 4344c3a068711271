import { AppError } from "@/lib/contracts/errors";
import { MAX_RUN_COMMENTS } from "@/lib/contracts/reviews";
import { mentionedIn } from "@/lib/core/review/mentions";
import { type PlacedComment, placeOf } from "@/lib/core/review/spell-out";
import { appendEvents, type RunLog } from "@/lib/engine/events";
import { queueNotice } from "@/lib/engine/notices";
import type { Transaction } from "@/lib/platform/database/transactions";
import type { Actor } from "../access";
import { readMembers } from "../members/member-view";
import type { UnnumberedComment } from "./place-comments";

interface Review {
  author: Actor;
  comments: UnnumberedComment[];
  requested: boolean;
}

/** Call it under the run's lock, which keeps two reviews from taking the same numbers. */
export async function storeComments(tx: Transaction, run: RunLog, review: Review): Promise<PlacedComment[]> {
  const { author, requested } = review;
  if (review.comments.length === 0) return [];
  const earlier = await tx.comment.count({ where: { runId: run.runId } });
  if (earlier + review.comments.length > MAX_RUN_COMMENTS) {
    throw new AppError("conflict", `A run holds at most ${MAX_RUN_COMMENTS} comments, and this one has ${earlier}.`);
  }

  const comments = review.comments.map((comment, index) => ({ ...comment, number: earlier + index + 1 }));
  const shared = { ...run, authorId: author.id, authorName: author.name, requested };
  await tx.comment.createMany({
    data: comments.map(({ thread, ...comment }) => ({ ...shared, ...comment, replyTo: thread?.number })),
  });
  await tellMentioned(tx, run, author, comments);
  await appendEvents(tx, run, [{ type: "comments" }]);
  return comments;
}

/** One notice for each person, however often a review mentions them. */
async function tellMentioned(tx: Transaction, run: RunLog, author: Actor, comments: PlacedComment[]): Promise<void> {
  const members = await readMembers(tx, run.orgId);
  const mentions = comments.map((comment) => ({ ...comment, people: mentionedIn(comment.text, members) }));
  const { title } = await tx.run.findUniqueOrThrow({ where: { id: run.runId }, select: { title: true } });

  for (const member of members.filter(({ id }) => id !== author.id)) {
    const theirs = mentions.filter(({ people }) => people.includes(member));
    const anchor = theirs[0]?.anchor;
    if (!anchor) continue;
    const address = new URLSearchParams(anchor.kind === "task" ? { tab: "plan", task: anchor.id } : { tab: "changes" });
    await queueNotice(tx, {
      ...run,
      kind: "mention",
      userIds: [member.id],
      subject: `${author.name} mentioned you in ${title}`,
      text: theirs.map((comment) => `On ${placeOf(comment.anchor)}: ${comment.text}`).join("\n\n"),
      path: `/runs/${run.runId}?${address}`,
    });
  }
}
