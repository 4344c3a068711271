import { z } from "zod";
import { type CommentView, commentViewSchema } from "@/lib/contracts/reviews";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { cutPage, inNumberOrder } from "../paging";

const storedResolutionSchema = z.object({ note: z.string(), taskKeys: z.array(z.string()) }).nullable();

/** Oldest first. */
export async function listComments(
  actor: Actor,
  runId: string,
  page: PageQuery,
): Promise<Page<"comments", CommentView>> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const { comments, tasks } = await inOrganisation(orgId, (tx) =>
    tx.run.findUniqueOrThrow({
      where: { id: runId },
      select: {
        comments: inNumberOrder("number", page, {}),
        tasks: {
          select: { key: true, id: true, title: true, status: true, commit: true },
          orderBy: { position: "asc" },
        },
      },
    }),
  );

  const { items, next } = cutPage(comments, page, ({ number }) => [number]);
  const views = items.map((comment) => {
    const done = storedResolutionSchema.parse(comment.resolution);
    return commentViewSchema.parse({
      ...comment,
      author: { id: comment.authorId, name: comment.authorName },
      resolution: done && { note: done.note, tasks: tasks.filter(({ key }) => done.taskKeys.includes(key)) },
      at: comment.at.toISOString(),
    });
  });
  return { comments: views, next };
}
