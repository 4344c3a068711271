import { briefPreviewSchema, briefQuerySchema, briefTextSchema, MAX_FILE_MEGABYTES, typedBriefSchema } from "../briefs";
import { taskChangeSchema } from "../crew";
import { runEventSchema } from "../events";
import { triageChangeSchema } from "../intake";
import { runsQuerySchema } from "../lists";
import { streamQuerySchema } from "../log";
import { pageOf } from "../paging";
import { secretAllowanceSchema } from "../report";
import { newMessageSchema, newRunSchema, pauseSchema, runChangeSchema, runSummarySchema, runViewSchema } from "../runs";
import { handInRequestSchema, takenOverSchema } from "../take-over";
import { createdSchema, type Routes } from "./route";

const runPageSchema = pageOf("runs", runSummarySchema);

export const runRoutes = {
  "POST /projects/{id}/runs": {
    name: "startRun",
    summary: "Start a run",
    description:
      "A line of the brief that is `@` and a path is replaced by that file of the repository. `split` may also be a mode alone.",
    body: newRunSchema,
    maxMegabytes: MAX_FILE_MEGABYTES,
    idempotent: true,
    status: 201,
    answer: runViewSchema,
  },
  "GET /orgs/{id}/runs": {
    name: "listRuns",
    summary: "List an organisation's runs",
    description: "Newest first. A child run is not listed: its parent's `manifest` names it.",
    query: runsQuerySchema,
    answer: runPageSchema,
  },
  "GET /projects/{id}/runs": {
    name: "listProjectRuns",
    summary: "List a project's runs",
    query: runsQuerySchema,
    answer: runPageSchema,
  },
  "GET /runs/{id}": {
    name: "getRun",
    summary: "Read a run",
    description: "To miss nothing, follow the events after its `lastSeq`.",
    answer: runViewSchema,
  },
  "GET /runs/{id}/events": {
    name: "streamEvents",
    summary: "Follow a run's events",
    query: streamQuerySchema,
    events: runEventSchema,
  },
  "POST /runs/{id}/messages": {
    name: "sendMessage",
    summary: "Write to the lead",
    description: "The reply arrives among the run's `messages`, and as a `message` event.",
    body: newMessageSchema,
    idempotent: true,
    status: 201,
    answer: createdSchema,
  },
  "PATCH /runs/{id}": {
    name: "changeRun",
    summary: "Change a run's budget",
    body: runChangeSchema,
    answer: runViewSchema,
  },
  "DELETE /runs/{id}": {
    name: "deleteRun",
    summary: "Delete a run that has ended",
    description: "With its parts, report, evidence, logs and branch. What it merged, spent and learned stays.",
  },
  "POST /runs/{id}/pause": { name: "pauseRun", summary: "Pause a run", body: pauseSchema },
  "POST /runs/{id}/resume": { name: "resumeRun", summary: "Resume a run" },
  "POST /runs/{id}/cancel": { name: "cancelRun", summary: "Cancel a run" },
  "POST /runs/{id}/merge": {
    name: "mergeRun",
    summary: "Merge a finished run",
    description: "This begins the merge. The run's `delivery` follows it.",
  },
  "PUT /runs/{id}/triage": {
    name: "overruleTriage",
    summary: "Overrule how complex a brief was judged",
    body: triageChangeSchema,
  },
  "POST /runs/{id}/allowed-secrets": {
    name: "allowSecret",
    summary: "Allow something that was taken for a secret",
    body: secretAllowanceSchema,
  },
  "PATCH /runs/{id}/tasks/{taskId}": {
    name: "changeTask",
    summary: "Choose a task's workflow",
    description: "It holds from the task's next attempt.",
    body: taskChangeSchema,
  },
  "POST /runs/{id}/tasks/{taskId}/peer-review": { name: "reviewNow", summary: "Ask for a peer review now" },
  "POST /runs/{id}/tasks/{taskId}/take-over": {
    name: "takeOver",
    summary: "Take a task over",
    description: "Stops the task's agents, and answers with the branch that holds its work so far.",
    answer: takenOverSchema,
  },
  "POST /runs/{id}/tasks/{taskId}/candidate": {
    name: "handIn",
    summary: "Hand in a pushed branch for a task",
    body: handInRequestSchema,
  },
  "POST /orgs/{id}/briefs": {
    name: "previewBrief",
    summary: "Read and split a brief's file",
    description: "Text, Markdown, Word or PDF, as the body itself or as a form's one file. Nothing is stored.",
    query: briefQuerySchema,
    upload: ["application/octet-stream", "multipart/form-data"],
    answer: briefPreviewSchema,
  },
  "POST /projects/{id}/briefs": {
    name: "readNamedFiles",
    summary: "Expand the files that a brief names",
    body: typedBriefSchema,
    answer: briefTextSchema,
  },
  "POST /orgs/{id}/demo": {
    name: "startDemo",
    summary: "Start the demo",
    description: "Makes a project for it. The model's replies are scripted, so it needs no provider key.",
    status: 201,
    answer: runViewSchema,
  },
} as const satisfies Routes;
