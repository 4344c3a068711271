import { z } from "zod";
import { type CommentView, commentViewSchema } from "@/lib/contracts/reviews";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

const storedResolutionSchema = z.object({ note: z.string(), taskKeys: z.array(z.string()) }).nullable();

/** Oldest first. */
export async function listComments(actor: Actor, runId: string): Promise<CommentView[]> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const { comments, tasks } = await inOrganisation(orgId, (tx) =>
    tx.run.findUniqueOrThrow({
      where: { id: runId },
      select: {
        comments: { orderBy: { number: "asc" } },
        tasks: {
          select: { key: true, id: true, title: true, status: true, commit: true },
          orderBy: { position: "asc" },
        },
      },
    }),
  );

  return comments.map((comment) => {
    const done = storedResolutionSchema.parse(comment.resolution);
    return commentViewSchema.parse({
      ...comment,
      author: { id: comment.authorId, name: comment.authorName },
      resolution: done && { note: done.note, tasks: tasks.filter(({ key }) => done.taskKeys.includes(key)) },
      at: comment.at.toISOString(),
    });
  });
}
