import { z } from "zod";
import { taskStatusSchema } from "./words";

export const MAX_COMMENT_LENGTH = 4000;
export const MAX_REVIEW_COMMENTS = 50;
export const MAX_RUN_COMMENTS = 2000;
/** Of a request for changes as agents read it, with every comment spelled out. */
export const MAX_REQUEST_LENGTH = 30_000;

const commitSchema = z.string().regex(/^[0-9a-f]{40,64}$/, "Give a commit's whole id.");

/** `commit` holds the line under `path`: it is the diff's `from` on the old side, and its `to` on the new. */
const linePlaceSchema = z.object({
  kind: z.literal("line"),
  path: z.string().min(1).max(4096),
  side: z.enum(["old", "new"]),
  line: z.number().int().min(1),
  commit: commitSchema,
});

/** A replan may give a task's id to other work. Its key is never given again. */
const taskPlaceSchema = z.object({ kind: z.literal("task"), key: z.string().min(1).max(200) });

const lineAnchorSchema = linePlaceSchema.extend({ text: z.string() });
export type LineAnchor = z.infer<typeof lineAnchorSchema>;

/** A comment's place, with what was there, so that it still makes sense once that has changed. */
export const anchorSchema = z.discriminatedUnion("kind", [
  lineAnchorSchema,
  taskPlaceSchema.extend({ id: z.string(), title: z.string() }),
  z.object({ kind: z.literal("run") }),
]);
export type Anchor = z.infer<typeof anchorSchema>;

const commentText = z
  .string()
  .trim()
  .max(MAX_COMMENT_LENGTH, `A comment has at most ${MAX_COMMENT_LENGTH} characters.`);

export const newCommentSchema = z.object({
  on: z.discriminatedUnion("kind", [
    linePlaceSchema,
    taskPlaceSchema,
    z.object({ kind: z.literal("run") }),
    z.object({ kind: z.literal("comment"), number: z.number().int().min(1).max(MAX_RUN_COMMENTS) }),
  ]),
  /** Markdown. `@` and a member's name or address mentions them. */
  text: commentText.min(1, "A comment needs a text."),
});
export type NewComment = z.infer<typeof newCommentSchema>;

export const newReviewSchema = z
  .object({
    verdict: z.enum(["comment", "approve", "request_changes"]),
    /** Kept as a comment on the whole run. With an approval, it is also the vote's note. */
    text: commentText.optional(),
    /** The open approval that the verdict answers. */
    checkpointId: z.string().min(1).max(200).optional(),
    comments: z
      .array(newCommentSchema)
      .max(MAX_REVIEW_COMMENTS, `A review has at most ${MAX_REVIEW_COMMENTS} comments.`)
      .optional(),
  })
  .refine(({ verdict, checkpointId }) => verdict !== "approve" || checkpointId, {
    path: ["checkpointId"],
    error: "Name the checkpoint that you approve.",
  })
  .refine(({ verdict, text, comments }) => verdict === "approve" || text || comments?.length, {
    error: "Give a text, or at least one comment.",
  });
export type NewReview = z.infer<typeof newReviewSchema>;

export const commentViewSchema = z.object({
  /** Counts from 1 within the run. Agents know the comment by it. */
  number: z.number(),
  /** The first comment of its thread. Null on that one. */
  replyTo: z.number().nullable(),
  anchor: anchorSchema,
  author: z.object({ id: z.string(), name: z.string() }),
  text: z.string(),
  /** It came with a request for changes. */
  requested: z.boolean(),
  /** What was done about it, and the tasks that carry the work. */
  resolution: z
    .object({
      note: z.string(),
      tasks: z.array(
        z.object({
          key: z.string(),
          id: z.string(),
          title: z.string(),
          status: z.enum([...taskStatusSchema.options, "dropped"]),
          commit: z.string().nullable(),
        }),
      ),
    })
    .nullable(),
  at: z.iso.datetime(),
});
export type CommentView = z.infer<typeof commentViewSchema>;

/** With none of these, the whole run. `since` replaces the start with another commit of the run. */
export const changesQuerySchema = z
  .object({
    task: z.string().min(1).optional(),
    checkpoint: z.string().min(1).optional(),
    since: commitSchema.optional(),
  })
  .refine(({ task, checkpoint }) => !task || !checkpoint, { error: "Ask for a task or a checkpoint, not both." });
export type ChangesQuery = z.infer<typeof changesQuerySchema>;

export const newLookSchema = z.object({ commit: commitSchema });

/** The last two commits at which a person read a run's changes. */
export const lookSchema = newLookSchema.extend({ previous: commitSchema.nullable() });
export type Look = z.infer<typeof lookSchema>;
