// Every route under app/api, and who may call it. app/api/access.test.ts fails when one is missing here.
import { startStandalone } from "@/lib/engine/standalone/phases";
import { aMember, anAccount, aProject, aProvider } from "./accounts";
import { task } from "./runs/harness/fixture";
import { aScreenshot } from "./screenshots";
import { aPipelineAttempt } from "./stored-board";
import { aStoredRun } from "./stored-run";
import { call } from "./web";

/**
 * Method, path under /api/v1, the weakest role that may, what that role and those above it are answered, and a valid
 * body (or a function of the ids that gives one). A word in capitals is an id from `furnish`. Each role calls in an
 * organisation of its own, from top to bottom, so a route that deletes comes after those that need the thing.
 */
export const TENANT_ROUTES = [
  ["GET", "/orgs/ORG", "viewer", 200],
  ["PATCH", "/orgs/ORG", "admin", 200, { name: "Renamed" }],
  ["GET", "/orgs/ORG/members", "viewer", 200],
  ["PATCH", "/orgs/ORG/members/MEMBER", "admin", 200, { role: "member" }],
  ["DELETE", "/orgs/ORG/members/MEMBER", "admin", 204],
  ["GET", "/orgs/ORG/invitations", "admin", 200],
  ["POST", "/orgs/ORG/invitations", "admin", 201, { email: "guest@example.com", role: "viewer" }],
  ["DELETE", "/orgs/ORG/invitations/INVITATION", "admin", 204],
  ["GET", "/orgs/ORG/providers", "viewer", 200],
  ["PUT", "/orgs/ORG/providers/openai", "admin", 200, { apiKey: "made-up-key" }],
  ["PUT", "/orgs/ORG/providers/anthropic/models", "admin", 200, {}],
  ["GET", "/orgs/ORG/provider-health", "viewer", 200],
  ["POST", "/orgs/ORG/providers/google/test", "admin", 202],
  ["DELETE", "/orgs/ORG/providers/google", "admin", 204],
  ["GET", "/orgs/ORG/projects", "viewer", 200],
  ["POST", "/orgs/ORG/projects", "member", 201, { name: "New" }],
  ["GET", "/orgs/ORG/runs", "viewer", 200],
  ["POST", "/orgs/ORG/demo", "member", 201],
  ["POST", "/orgs/ORG/briefs", "member", 200, "Add search"],
  ["GET", "/orgs/ORG/limits", "viewer", 200],
  ["GET", "/orgs/ORG/usage", "viewer", 200],
  ["GET", "/orgs/ORG/audit", "admin", 200],
  ["GET", "/orgs/ORG/audit/csv", "admin", 200],
  ["GET", "/orgs/ORG/notices", "viewer", 200],
  ["PATCH", "/orgs/ORG/notices", "viewer", 200, { slackWebhook: null }],
  ["PUT", "/orgs/ORG/slack", "admin", 204, { webhook: "http://127.0.0.1/webhook" }],
  ["DELETE", "/orgs/ORG/slack", "admin", 204],
  ["GET", "/orgs/ORG/webhooks", "admin", 200],
  ["POST", "/orgs/ORG/webhooks", "admin", 201, { url: "http://127.0.0.1/webhook" }],
  ["PATCH", "/orgs/ORG/webhooks/WEBHOOK", "admin", 200, { events: ["run.finished"] }],
  ["POST", "/orgs/ORG/webhooks/WEBHOOK/secret", "admin", 200],
  ["POST", "/orgs/ORG/webhooks/WEBHOOK/test", "admin", 202],
  ["GET", "/orgs/ORG/webhooks/WEBHOOK/deliveries", "admin", 200],
  ["POST", "/orgs/ORG/webhooks/WEBHOOK/deliveries/DELIVERY/redeliver", "admin", 202],
  ["DELETE", "/orgs/ORG/webhooks/WEBHOOK", "admin", 204],
  ["GET", "/orgs/ORG/learnings", "viewer", 200],
  ["PATCH", "/learnings/LEARNING", "member", 200, { text: "Edited" }],
  ["DELETE", "/learnings/LEARNING", "member", 204],

  ["GET", "/projects/PROJECT", "viewer", 200],
  ["PATCH", "/projects/PROJECT", "admin", 200, { name: "Renamed" }],
  ["PUT", "/projects/PROJECT/upstream", "admin", 400, { url: "https://name@127.0.0.1/project.git" }],
  ["DELETE", "/projects/PROJECT/upstream", "admin", 204],
  ["GET", "/projects/PROJECT/git-host", "viewer", 200],
  ["PATCH", "/projects/PROJECT/git-host", "admin", 409, { kind: "gitea" }],
  ["POST", "/projects/PROJECT/git-host/webhook", "admin", 409],
  ["DELETE", "/projects/PROJECT/git-host/webhook", "admin", 204],
  ["GET", "/runs/STORED/pull-request", "viewer", 200],
  ["POST", "/runs/STORED/pull-request", "member", 409],
  ["GET", "/projects/PROJECT/previews/unmerged", "viewer", 400],
  ["POST", "/projects/PROJECT/previews/unmerged", "member", 400],
  ["GET", "/previews/STANDALONE/open", "viewer", 303],
  ["DELETE", "/previews/STANDALONE", "member", 204],
  ["GET", "/projects/PROJECT/files", "viewer", 200],
  ["GET", "/projects/PROJECT/environment", "viewer", 200],
  ["GET", "/projects/PROJECT/environment/build", "viewer", 200],
  ["POST", "/projects/PROJECT/environment/build", "admin", 201, {}],
  [
    "PUT",
    "/projects/PROJECT/environment/variables",
    "admin",
    204,
    { name: "A", value: "made-up", sessions: ["check"] },
  ],
  ["DELETE", "/projects/PROJECT/environment/variables", "admin", 204, { name: "A" }],
  ["GET", "/projects/PROJECT/network", "viewer", 200],
  ["PATCH", "/projects/PROJECT/network", "admin", 200, { presets: ["go"] }],
  ["POST", "/projects/PROJECT/network/registries", "admin", 200, { url: "https://npm.example.com/", token: "made-up" }],
  ["DELETE", "/projects/PROJECT/network/registries/unknown", "admin", 404],
  ["GET", "/projects/PROJECT/export", "admin", 200],
  ["GET", "/projects/PROJECT/pipelines", "viewer", 200],
  ["PATCH", "/projects/PROJECT/pipelines", "admin", 200, { default: "bug-fix" }],
  [
    "PUT",
    "/projects/PROJECT/pipelines/own",
    "admin",
    200,
    { source: "{ name: own, roles: [{ id: a, prompt: Build., changes_files: true }] }" },
  ],
  ["DELETE", "/projects/PROJECT/pipelines/own", "admin", 204],
  ["GET", "/projects/PROJECT/runs", "viewer", 200],
  ["POST", "/projects/PROJECT/briefs", "member", 200, { brief: "Add search" }],
  ["POST", "/projects/PROJECT/runs", "member", 201, { brief: "Add search" }],

  ["GET", "/phases/STANDALONE", "viewer", 200],
  ["GET", "/phases/STANDALONE/events", "viewer", 200],

  ["GET", "/runs/RUN", "viewer", 200],
  ["GET", "/runs/RUN/events", "viewer", 200],
  ["GET", "/runs/RUN/log", "viewer", 200],
  ["GET", "/runs/RUN/proof", "viewer", 200],
  ["GET", "/runs/RUN/history", "viewer", 200],
  ["GET", "/runs/RUN/plans", "viewer", 200],
  ["GET", "/runs/RUN/brief", "viewer", 200],
  ["GET", "/runs/RUN/sections", "viewer", 200],
  ["PUT", "/runs/RUN/advance-approval", "member", 409, { approved: true }],
  [
    "PUT",
    "/checkpoints/CHECKPOINT/parts",
    "member",
    409,
    { grouping: { context: [], parts: [{ title: "Search", sections: [1], depends_on: [] }] } },
  ],
  ["GET", "/runs/RUN/changes", "viewer", 200],
  ["GET", "/runs/RUN/comments", "viewer", 200],
  ["POST", "/runs/RUN/reviews", "member", 201, { verdict: "comment", text: "Looks right." }],
  ["PUT", "/runs/STORED/look", "viewer", 200, { commit: "a".repeat(40) }],
  ["GET", "/runs/STORED/evidence/EVIDENCE", "viewer", 200],
  ["GET", "/runs/RUN/estimate", "viewer", 200],
  ["GET", "/runs/RUN/report", "viewer", 200],
  ["GET", "/runs/RUN/report/download", "viewer", 200],
  ["GET", "/runs/STORED/evidence/EVIDENCE/screenshots/0", "viewer", 200],
  ["GET", "/runs/STORED/evidence/EVIDENCE/traces/0", "viewer", 404],
  ["PUT", "/runs/RUN/triage", "member", 204, { complexity: "moderate" }],
  ["PATCH", "/runs/RUN/tasks/none", "member", 404, { workflow: "crew" }],
  ["POST", "/runs/RUN/tasks/none/peer-review", "member", 404],
  ["GET", "/runs/STORED/attempts/ATTEMPT/timeline", "viewer", 200],
  ["POST", "/runs/RUN/tasks/none/take-over", "member", 404],
  ["POST", "/runs/RUN/tasks/none/candidate", "member", 400, { branch: "unpushed" }],
  ["POST", "/runs/RUN/allowed-secrets", "member", 400, { fingerprint: "unknown" }],
  [
    "PUT",
    "/checkpoints/CHECKPOINT/criteria",
    "member",
    409,
    { criteria: [{ id: "C1", kind: "success", text: "Words are found." }] },
  ],
  [
    "PUT",
    "/checkpoints/CHECKPOINT/plan",
    "member",
    409,
    { milestones: [{ id: "M1", title: "Search", tasks: [task("T1")] }] },
  ],
  ["GET", "/runs/STORED/phases/PHASE", "viewer", 200],
  ["GET", "/runs/STORED/phases/PHASE/stream", "viewer", 200],
  ["GET", "/runs/STORED/boards", "viewer", 200],
  ["GET", "/runs/STORED/boards/ATTEMPT/download", "viewer", 200],
  ["GET", "/runs/STORED/roles/PHASE", "viewer", 200],
  ["PATCH", "/runs/RUN", "admin", 200, { budget: { usd: 50 } }],
  ["POST", "/runs/RUN/messages", "member", 201, { text: "How is it going?" }],
  ["POST", "/runs/RUN/pause", "member", 204],
  ["POST", "/runs/RUN/resume", "member", 204],
  ["POST", "/runs/RUN/cancel", "member", 204],
  ["POST", "/runs/RUN/merge", "member", 409],
  ["POST", "/checkpoints/CHECKPOINT/take-over", "member", 409],
  ["POST", "/checkpoints/CHECKPOINT/answers", "member", 409, { decision: "approve" }],

  ["DELETE", "/runs/RUN", "admin", 204],
  ["DELETE", "/projects/PROJECT", "admin", 204, { name: "Renamed" }],
  ["DELETE", "/orgs/ORG", "owner", 204, { name: "Renamed" }],
];

/** For anyone who is signed in. Method, path under /api/v1, what they are answered, and a valid body. */
export const PERSONAL_ROUTES = [
  ["GET", "/me", 200],
  ["PATCH", "/me", 200, { name: "Renamed" }],
  ["PUT", "/me/password", 400, { currentPassword: "wrong", password: "a new password" }],
  ["POST", "/me/verification", 204],
  ["POST", "/me/verification/complete", 404, { token: "unknown" }],
  ["GET", "/tokens", 200],
  ["POST", "/tokens", 201, { name: "Laptop" }],
  ["DELETE", "/tokens/unknown", 404],
  ["POST", "/orgs", 201, { name: "New" }],
  ["POST", "/invitations/unknown/accept", 404],
];

/** The same for everyone. Method, whole path, the answer, and a body. */
export const OPEN_ROUTES = [
  ["GET", "/api/health", 503],
  ["GET", "/api/health/web", 200],
  ["GET", "/api/metrics", 404],
  ["POST", "/api/v1/signup", 201, () => anAccount()],
  ["POST", "/api/v1/password-resets", 204, () => ({ email: anAccount().email })],
  ["GET", "/api/v1/password-resets/unknown", 404],
  ["GET", "/api/v1/verifications/unknown", 404],
  ["GET", "/api/v1/invitations/unknown", 404],
  ["GET", "/api/v1/openapi.json", 200],
  ["POST", "/api/v1/password-resets/complete", 404, { token: "unknown", password: "a new password" }],
  ...["GET", "POST", "PUT", "PATCH", "DELETE"].map((method) => [method, "/api/v1/unknown", 404]),
];

/** It speaks its own protocol, and app/api/mcp has its tests. */
export const MCP_ROUTES = [["POST", "/api/mcp"]];

/** next-auth answers only inside Next. The tests in app/api/auth reach it through its other entry. */
export const SIGN_IN_ROUTES = [
  ["GET", "/api/auth/session"],
  ["POST", "/api/auth/callback/credentials"],
];

/** Fills the owner's organisation with one of everything that the paths name. */
export async function furnish(owner) {
  const { orgId } = owner;
  const made = async (path, body) => (await call(owner, "POST", path, body)).body.id;
  await aProvider(owner);
  const project = await aProject(owner);
  const stored = await aStoredRun(orgId);
  const phase = await stored.add("phase");
  const commit = "a".repeat(40);
  const preview = { orgId, projectId: project.id, commit, trusted: commit, command: "npm start", directory: "" };
  const resolution = { summary: "Approved", text: null, by: owner.name };
  const webhook = await made(`/orgs/${orgId}/webhooks`, { url: "http://127.0.0.1/webhook" });
  return {
    ORG: orgId,
    MEMBER: (await aMember(orgId, "viewer")).id,
    INVITATION: await made(`/orgs/${orgId}/invitations`, { email: "invited@example.com", role: "viewer" }),
    PROJECT: project.id,
    RUN: await made(`/projects/${project.id}/runs`, { brief: "Add search" }),
    STORED: stored.runId,
    EVIDENCE: (await stored.add("evidence", { screenshots: [await aScreenshot(orgId, stored.projectId)] })).id,
    PHASE: phase.id,
    ATTEMPT: (await stored.add("attempt", aPipelineAttempt((await stored.add("task")).key, phase.id))).id,
    STANDALONE: (await startStandalone(orgId, { kind: "preview", projectId: project.id, subject: "", spec: preview }))
      .id,
    CHECKPOINT: (await stored.add("checkpoint", { status: "closed", resolution })).id,
    WEBHOOK: webhook,
    DELIVERY: await made(`/orgs/${orgId}/webhooks/${webhook}/test`),
    LEARNING: (await stored.add("learning")).id,
  };
}
