import { z } from "zod";
import { boardsViewSchema, tryDetailSchema } from "../boards";
import { timelineViewSchema } from "../crew";
import { runEventSchema } from "../events";
import { logQuerySchema } from "../log";
import { pageOf, pageQuerySchema } from "../paging";
import { sectionViewSchema } from "../parts";
import { estimateSchema, reportQuerySchema, reportSchema } from "../report";
import { changesQuerySchema } from "../reviews";
import {
  changesViewSchema,
  evidenceDetailSchema,
  historyViewSchema,
  phaseDetailSchema,
  planViewSchema,
  proofViewSchema,
} from "../run-records";
import type { Routes } from "./route";

export const runRecordRoutes = {
  "GET /runs/{id}/report": {
    name: "getReport",
    summary: "Read the report",
    query: reportQuerySchema,
    answer: reportSchema,
    media: "text/markdown",
  },
  "GET /runs/{id}/report/download": {
    name: "downloadReport",
    summary: "Download the report with its checks",
    description: "The report, the criteria's files, and a script that runs them on a plain clone.",
    media: "application/zip",
  },
  "GET /runs/{id}/proof": {
    name: "getProof",
    summary: "Read the evidence and the criteria's files",
    answer: proofViewSchema,
  },
  "GET /runs/{id}/evidence/{evidenceId}": {
    name: "getEvidence",
    summary: "Read one check's result and output",
    answer: evidenceDetailSchema,
  },
  "GET /runs/{id}/evidence/{evidenceId}/screenshots/{index}": {
    name: "getScreenshot",
    summary: "Fetch a screenshot",
    description: "`index` is its place in the evidence's `screenshots`, from 0.",
    media: "image/png",
  },
  "GET /runs/{id}/evidence/{evidenceId}/traces/{index}": {
    name: "downloadTrace",
    summary: "Download a browser trace",
    description: "`index` is its place in the evidence's `traces`, from 0.",
    media: "application/zip",
  },
  "GET /runs/{id}/changes": {
    name: "getChanges",
    summary: "Read the diff",
    description:
      "Of the whole run, a `task` or a `checkpoint`. `since` replaces the start with another commit of the run.",
    query: changesQuerySchema,
    answer: changesViewSchema,
  },
  "GET /runs/{id}/estimate": { name: "getEstimate", summary: "Estimate what a run will cost", answer: estimateSchema },
  "GET /runs/{id}/plans": {
    name: "listPlans",
    summary: "List the versions of the plan",
    description: "Oldest first.",
    query: pageQuerySchema,
    answer: pageOf("plans", planViewSchema),
  },
  "GET /runs/{id}/history": { name: "getHistory", summary: "Read the phases and decisions", answer: historyViewSchema },
  "GET /runs/{id}/log": {
    name: "readLog",
    summary: "Read past events",
    description: "The last `limit` events before `before`, oldest first.",
    query: logQuerySchema,
    answer: z.object({ events: z.array(runEventSchema) }),
  },
  "GET /runs/{id}/phases/{phaseId}": {
    name: "getPhase",
    summary: "Read a phase's prompts and answers",
    answer: phaseDetailSchema,
  },
  "GET /runs/{id}/phases/{phaseId}/stream": {
    name: "downloadRawStream",
    summary: "Download what a phase's CLIs printed",
    media: "application/x-ndjson",
  },
  "GET /runs/{id}/attempts/{attemptId}/timeline": {
    name: "getTimeline",
    summary: "Read an attempt's crew and peer reviews",
    answer: timelineViewSchema,
  },
  "GET /runs/{id}/boards": { name: "getBoards", summary: "Read the pipeline's task boards", answer: boardsViewSchema },
  "GET /runs/{id}/boards/{attemptId}/download": {
    name: "downloadBoard",
    summary: "Download a board's prompts, outputs and diffs",
    media: "application/gzip",
  },
  "GET /runs/{id}/roles/{phaseId}": {
    name: "getTry",
    summary: "Read one try of a pipeline's role",
    answer: tryDetailSchema,
  },
  "GET /runs/{id}/brief": { name: "downloadBrief", summary: "Download the whole brief", media: "text/markdown" },
  "GET /runs/{id}/sections": {
    name: "listSections",
    summary: "List the sections of a split brief",
    answer: z.object({ sections: z.array(sectionViewSchema) }),
  },
} as const satisfies Routes;
