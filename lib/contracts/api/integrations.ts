import { gitHostChangeSchema, gitHostViewSchema, issuedHostWebhookSchema, runOnHostSchema } from "../git-host";
import { pageOf, pageQuerySchema } from "../paging";
import {
  issuedWebhookSchema,
  newWebhookSchema,
  webhookChangeSchema,
  webhookDeliveryViewSchema,
  webhookViewSchema,
} from "../webhooks";
import type { Routes } from "./route";

export const gitHostRoutes = {
  "GET /projects/{id}/git-host": {
    name: "getGitHost",
    summary: "Read the settings for the upstream's host",
    answer: gitHostViewSchema,
  },
  "PATCH /projects/{id}/git-host": {
    name: "changeGitHost",
    summary: "Change the settings for the upstream's host",
    description: "Another `kind` is refused unless the host answers as one.",
    body: gitHostChangeSchema,
    answer: gitHostViewSchema,
  },
  "POST /projects/{id}/git-host/webhook": {
    name: "issueHostWebhook",
    summary: "Let a labelled issue start a run",
    description:
      "Give the host the address and the secret. Runs start in your name, and an earlier secret stops working.",
    status: 201,
    answer: issuedHostWebhookSchema,
  },
  "DELETE /projects/{id}/git-host/webhook": { name: "revokeHostWebhook", summary: "Stop labels from starting runs" },
  "GET /runs/{id}/pull-request": {
    name: "getPullRequest",
    summary: "Read a run's pull request, and the issue that it came from",
    answer: runOnHostSchema,
  },
  "POST /runs/{id}/pull-request": {
    name: "openPullRequest",
    summary: "Push a finished run's branch and open its pull request",
    description: "A worker does it. Asking again tries again, and never opens a second pull request.",
    status: 202,
    answer: runOnHostSchema,
  },
} as const satisfies Routes;

export const webhookRoutes = {
  "GET /orgs/{id}/webhooks": {
    name: "listWebhooks",
    summary: "List the webhooks",
    query: pageQuerySchema,
    answer: pageOf("webhooks", webhookViewSchema),
  },
  "POST /orgs/{id}/webhooks": {
    name: "createWebhook",
    summary: "Add a webhook",
    description: "Its secret is in this answer, and cannot be read again.",
    body: newWebhookSchema,
    status: 201,
    answer: issuedWebhookSchema,
  },
  "PATCH /orgs/{id}/webhooks/{webhookId}": {
    name: "changeWebhook",
    summary: "Change a webhook, or turn it on or off",
    body: webhookChangeSchema,
    answer: webhookViewSchema,
  },
  "DELETE /orgs/{id}/webhooks/{webhookId}": { name: "deleteWebhook", summary: "Remove a webhook and its log" },
  "POST /orgs/{id}/webhooks/{webhookId}/secret": {
    name: "replaceWebhookSecret",
    summary: "Replace a webhook's secret",
    answer: issuedWebhookSchema,
  },
  "POST /orgs/{id}/webhooks/{webhookId}/test": {
    name: "testWebhook",
    summary: "Send a test event",
    status: 202,
    answer: webhookDeliveryViewSchema,
  },
  "GET /orgs/{id}/webhooks/{webhookId}/deliveries": {
    name: "listWebhookDeliveries",
    summary: "Read a webhook's delivery log",
    query: pageQuerySchema,
    answer: pageOf("deliveries", webhookDeliveryViewSchema),
  },
  "POST /orgs/{id}/webhooks/{webhookId}/deliveries/{deliveryId}/redeliver": {
    name: "redeliverWebhook",
    summary: "Send a delivery again",
    status: 202,
    answer: webhookDeliveryViewSchema,
  },
} as const satisfies Routes;
