import { auditFilterSchema, auditPageSchema, auditQuerySchema } from "../audit";
import { learningsQuerySchema } from "../lists";
import { noticeChangeSchema, noticeSettingsSchema, slackChannelSchema } from "../notices";
import {
  deletionSchema,
  learningChangeSchema,
  learningViewSchema,
  newOrganisationSchema,
  organisationChangeSchema,
  organisationViewSchema,
} from "../organisations";
import { pageOf } from "../paging";
import { usageQuerySchema, usageViewSchema } from "../usage";
import { createdSchema, type Routes } from "./route";
import { limitsViewSchema } from "../limits";

export const organisationRoutes = {
  "POST /orgs": {
    name: "createOrganisation",
    summary: "Make an organisation",
    access: "account",
    body: newOrganisationSchema,
    status: 201,
    answer: createdSchema,
  },
  "GET /orgs/{id}": { name: "getOrganisation", summary: "Read an organisation", answer: organisationViewSchema },
  "PATCH /orgs/{id}": {
    name: "changeOrganisation",
    summary: "Change the name or the monthly budget",
    description: "A limit that `monthlyBudget` leaves out is lifted.",
    body: organisationChangeSchema,
    answer: organisationViewSchema,
  },
  "DELETE /orgs/{id}": {
    name: "deleteOrganisation",
    summary: "Delete an organisation",
    description: "`name` must be the organisation's.",
    body: deletionSchema,
  },
  "GET /orgs/{id}/usage": {
    name: "getUsage",
    summary: "Read a month's spending",
    query: usageQuerySchema,
    answer: usageViewSchema,
  },
  "GET /orgs/{id}/limits": {
    name: "getLimits",
    summary: "Read the limits, and how much of them is used",
    answer: limitsViewSchema,
  },
  "GET /orgs/{id}/audit": {
    name: "readAuditLog",
    summary: "Read the audit log",
    description: "Newest first. `from` and `to` are days in UTC, and both are included.",
    query: auditQuerySchema,
    answer: auditPageSchema,
  },
  "GET /orgs/{id}/audit/csv": {
    name: "exportAuditLog",
    summary: "Export the audit log",
    query: auditFilterSchema,
    media: "text/csv",
  },
  "GET /orgs/{id}/notices": {
    name: "getNoticeSettings",
    summary: "Read what you are told of",
    answer: noticeSettingsSchema,
  },
  "PATCH /orgs/{id}/notices": {
    name: "changeNoticeSettings",
    summary: "Change what you are told of",
    body: noticeChangeSchema,
    answer: noticeSettingsSchema,
  },
  "PUT /orgs/{id}/slack": {
    name: "setSlackChannel",
    summary: "Set the shared Slack channel",
    body: slackChannelSchema,
  },
  "DELETE /orgs/{id}/slack": { name: "deleteSlackChannel", summary: "Remove the shared Slack channel" },
  "GET /orgs/{id}/learnings": {
    name: "listLearnings",
    summary: "List or search the learnings",
    description: "Newest first.",
    query: learningsQuerySchema,
    answer: pageOf("learnings", learningViewSchema),
  },
  "PATCH /learnings/{id}": {
    name: "changeLearning",
    summary: "Reword a learning",
    body: learningChangeSchema,
    answer: learningViewSchema,
  },
  "DELETE /learnings/{id}": { name: "deleteLearning", summary: "Delete a learning" },
} as const satisfies Routes;
