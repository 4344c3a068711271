import { z } from "zod";
import { criteriaAnswerSchema } from "../answers/criteria";
import { planChangeSchema } from "../intake";
import { pageOf, pageQuerySchema } from "../paging";
import { advanceApprovalSchema, partsChangeSchema } from "../parts";
import { commentViewSchema, lookSchema, newLookSchema, newReviewSchema } from "../reviews";
import { checkpointAnswerSchema } from "../runs";
import { takenOverSchema } from "../take-over";
import type { Routes } from "./route";

export const checkpointRoutes = {
  "POST /checkpoints/{id}/answers": {
    name: "answerCheckpoint",
    summary: "Answer a checkpoint",
    description: "409 once it is closed.",
    body: checkpointAnswerSchema,
  },
  "PUT /checkpoints/{id}/criteria": {
    name: "editCriteria",
    summary: "Edit the proposed criteria",
    description: "Only while the checkpoint is open and its `editable` says so. An edit closes it, and another opens.",
    body: criteriaAnswerSchema,
  },
  "PUT /checkpoints/{id}/plan": { name: "editPlan", summary: "Edit the proposed plan", body: planChangeSchema },
  "PUT /checkpoints/{id}/parts": { name: "editParts", summary: "Edit the proposed parts", body: partsChangeSchema },
  "POST /checkpoints/{id}/take-over": { name: "addFix", summary: "Add a task to do by hand", answer: takenOverSchema },
  "PUT /runs/{id}/advance-approval": {
    name: "approveParts",
    summary: "Approve every part in advance",
    body: advanceApprovalSchema,
  },
  "POST /runs/{id}/reviews": {
    name: "sendReview",
    summary: "Send a review",
    description: "Answers with the numbers that the comments were given.",
    body: newReviewSchema,
    status: 201,
    answer: z.object({ comments: z.array(z.number()) }),
  },
  "GET /runs/{id}/comments": {
    name: "listComments",
    summary: "List a run's comments",
    description: "Oldest first.",
    query: pageQuerySchema,
    answer: pageOf("comments", commentViewSchema),
  },
  "PUT /runs/{id}/look": {
    name: "recordLook",
    summary: "Note how far you have read the changes",
    body: newLookSchema,
    answer: lookSchema,
  },
} as const satisfies Routes;
