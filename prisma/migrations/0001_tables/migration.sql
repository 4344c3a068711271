-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "passwordHash" TEXT,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "sessionVersion" INTEGER NOT NULL DEFAULT 1,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Identity" (
    "issuer" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "userId" TEXT NOT NULL,

    CONSTRAINT "Identity_pkey" PRIMARY KEY ("issuer","subject")
);

-- CreateTable
CREATE TABLE "AccountLink" (
    "hash" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "purpose" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "AccountLink_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Token" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastUsedAt" TIMESTAMPTZ(3),
    "onlyOrgId" TEXT,
    "readOnly" BOOLEAN NOT NULL DEFAULT false,
    "expiresAt" TIMESTAMPTZ(3),

    CONSTRAINT "Token_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Worker" (
    "id" TEXT NOT NULL,
    "seenAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Worker_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Organisation" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "monthlyBudgetUsd" DOUBLE PRECISION,
    "monthlyBudgetTokens" DOUBLE PRECISION,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Organisation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Member" (
    "orgId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Member_pkey" PRIMARY KEY ("orgId","userId")
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "invitedById" TEXT NOT NULL,
    "invitedByName" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Provider" (
    "orgId" TEXT NOT NULL,
    "vendor" TEXT NOT NULL,
    "sealedKey" TEXT NOT NULL,
    "lastFour" TEXT NOT NULL,
    "baseUrl" TEXT,
    "models" JSONB NOT NULL DEFAULT '{}',
    "breaker" JSONB,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Provider_pkey" PRIMARY KEY ("orgId","vendor")
);

-- CreateTable
CREATE TABLE "Project" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "importNotes" TEXT[],
    "sealedImportToken" TEXT,
    "importUrl" TEXT,
    "demo" BOOLEAN NOT NULL DEFAULT false,
    "checks" JSONB,
    "environment" JSONB,
    "variables" JSONB NOT NULL DEFAULT '[]',
    "allowedHosts" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "hostPresets" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "approvals" JSONB,
    "askLead" TEXT NOT NULL DEFAULT 'when_needed',
    "defaultPipeline" TEXT,
    "lowestTier" TEXT NOT NULL DEFAULT 'fast',
    "repositoryBytes" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "collectAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Project_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Pipeline" (
    "orgId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "source" TEXT NOT NULL,

    CONSTRAINT "Pipeline_pkey" PRIMARY KEY ("projectId","name")
);

-- CreateTable
CREATE TABLE "PrivateRegistry" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "scope" TEXT,
    "sealedToken" TEXT NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "PrivateRegistry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "EnvironmentBuild" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "step" TEXT NOT NULL,
    "log" TEXT NOT NULL,
    "versions" JSONB NOT NULL,
    "failure" JSONB,
    "startedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "seenAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "EnvironmentBuild_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "brief" TEXT NOT NULL,
    "branch" TEXT NOT NULL,
    "baseBranch" TEXT,
    "startedById" TEXT NOT NULL,
    "startedByName" TEXT NOT NULL,
    "checkTimeoutSeconds" INTEGER NOT NULL,
    "projectType" TEXT NOT NULL,
    "parentId" TEXT,
    "splitMode" TEXT NOT NULL DEFAULT 'auto',
    "manifest" JSONB,
    "parent" JSONB,
    "branchCommit" TEXT,
    "status" TEXT NOT NULL,
    "reason" TEXT,
    "stage" TEXT NOT NULL,
    "autonomy" TEXT NOT NULL,
    "workflow" TEXT NOT NULL,
    "vendors" JSONB NOT NULL,
    "baseCommit" TEXT NOT NULL,
    "headCommit" TEXT NOT NULL,
    "budgetUsd" DOUBLE PRECISION NOT NULL,
    "budgetTokens" DOUBLE PRECISION,
    "triage" JSONB,
    "interview" JSONB,
    "amendments" JSONB NOT NULL,
    "interface" TEXT,
    "pipeline" JSONB NOT NULL,
    "planVersion" INTEGER NOT NULL,
    "milestones" JSONB NOT NULL,
    "pause" TEXT,
    "providerWait" JSONB,
    "delivery" JSONB,
    "agenda" JSONB NOT NULL,
    "counts" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "endedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "IdempotencyKey" (
    "orgId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "madeId" TEXT NOT NULL,

    CONSTRAINT "IdempotencyKey_pkey" PRIMARY KEY ("orgId","userId","key")
);

-- CreateTable
CREATE TABLE "SplitBrief" (
    "orgId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "text" TEXT,
    "context" TEXT,
    "sections" JSONB NOT NULL,

    CONSTRAINT "SplitBrief_pkey" PRIMARY KEY ("runId")
);

-- CreateTable
CREATE TABLE "Letter" (
    "serial" SERIAL NOT NULL,
    "orgId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "toRunId" TEXT NOT NULL,
    "body" JSONB NOT NULL,

    CONSTRAINT "Letter_pkey" PRIMARY KEY ("serial")
);

-- CreateTable
CREATE TABLE "Criterion" (
    "orgId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "command" TEXT,
    "target" JSONB,
    "verdict" TEXT NOT NULL,
    "commit" TEXT,
    "before" TEXT,
    "ratcheted" BOOLEAN NOT NULL,
    "confirmedBy" TEXT,
    "decidedBy" TEXT NOT NULL,
    "assessment" JSONB,

    CONSTRAINT "Criterion_pkey" PRIMARY KEY ("runId","id")
);

-- CreateTable
CREATE TABLE "CriteriaFile" (
    "orgId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "overlay" BOOLEAN NOT NULL,

    CONSTRAINT "CriteriaFile_pkey" PRIMARY KEY ("runId","path")
);

-- CreateTable
CREATE TABLE "Plan" (
    "orgId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "milestones" JSONB NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Plan_pkey" PRIMARY KEY ("runId","version")
);

-- CreateTable
CREATE TABLE "Task" (
    "key" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "milestoneId" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "complexity" TEXT NOT NULL,
    "dependsOn" TEXT[],
    "expectedFiles" TEXT[],
    "existingFiles" TEXT[],
    "changesTests" TEXT[],
    "agreedTests" TEXT[],
    "criteria" TEXT[],
    "status" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "failures" JSONB NOT NULL,
    "blockedAnswers" INTEGER NOT NULL,
    "authors" TEXT[],
    "setback" JSONB,
    "narrowedTo" TEXT,
    "guidance" TEXT[],
    "work" JSONB,
    "commit" TEXT,
    "takenOverBy" JSONB,
    "workflowChoice" JSONB,
    "skipReason" TEXT,

    CONSTRAINT "Task_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Attempt" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "taskKey" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "step" TEXT NOT NULL,
    "baseCommit" TEXT NOT NULL,
    "tier" TEXT NOT NULL,
    "vendor" TEXT,
    "parallel" BOOLEAN NOT NULL,
    "workflow" TEXT NOT NULL,
    "solo" JSONB NOT NULL,
    "candidate" JSONB,
    "summary" TEXT,
    "board" JSONB,
    "crew" JSONB,
    "peerReviews" JSONB NOT NULL,
    "changedTests" JSONB NOT NULL,
    "handIn" JSONB,
    "securityConcerns" TEXT[],
    "conflicts" INTEGER NOT NULL,
    "landing" JSONB,
    "failure" JSONB,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "endedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Attempt_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Phase" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "runId" TEXT,
    "projectId" TEXT,
    "subject" TEXT,
    "result" JSONB,
    "frozen" BOOLEAN NOT NULL DEFAULT false,
    "kind" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "spec" JSONB NOT NULL,
    "attemptId" TEXT,
    "taskId" TEXT,
    "agent" JSONB,
    "snapshot" JSONB,
    "faults" INTEGER NOT NULL,
    "decisionId" TEXT,
    "summary" TEXT,
    "score" DOUBLE PRECISION,
    "leaseToken" TEXT,
    "leaseExpiresAt" TIMESTAMPTZ(3),
    "queuedAt" TIMESTAMPTZ(3) NOT NULL,
    "startedAt" TIMESTAMPTZ(3),
    "endedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Phase_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "phaseId" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "vendor" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "prompt" TEXT NOT NULL,
    "answer" TEXT,
    "repair" TEXT,
    "startedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "StreamChunk" (
    "orgId" TEXT NOT NULL,
    "sessionId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "lines" TEXT NOT NULL,

    CONSTRAINT "StreamChunk_pkey" PRIMARY KEY ("sessionId","position")
);

-- CreateTable
CREATE TABLE "ModelRequest" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "runId" TEXT,
    "phaseId" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "vendor" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "inputTokens" INTEGER NOT NULL,
    "cacheReadTokens" INTEGER NOT NULL,
    "cacheWriteTokens" INTEGER NOT NULL,
    "outputTokens" INTEGER NOT NULL,
    "usd" DOUBLE PRECISION NOT NULL,
    "estimated" BOOLEAN NOT NULL,
    "billed" BOOLEAN NOT NULL,
    "deletedProject" TEXT,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ModelRequest_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Timer" (
    "orgId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "dueAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Timer_pkey" PRIMARY KEY ("runId","name")
);

-- CreateTable
CREATE TABLE "Checkpoint" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "subject" JSONB NOT NULL,
    "question" TEXT NOT NULL,
    "context" TEXT,
    "options" TEXT[],
    "recommendation" TEXT NOT NULL,
    "commits" JSONB,
    "votes" JSONB NOT NULL,
    "resolution" JSONB,
    "openedAt" TIMESTAMPTZ(3) NOT NULL,
    "closedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Checkpoint_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Message" (
    "id" TEXT NOT NULL,
    "serial" SERIAL NOT NULL,
    "orgId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "from" TEXT NOT NULL,
    "author" JSONB,
    "automatic" BOOLEAN NOT NULL,
    "text" TEXT NOT NULL,
    "status" TEXT,
    "comments" INTEGER[],
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Message_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Decision" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "who" TEXT,
    "whoId" TEXT,
    "trigger" TEXT,
    "summary" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "refusal" TEXT,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Decision_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Evidence" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "phaseId" TEXT NOT NULL,
    "during" TEXT NOT NULL,
    "taskId" TEXT,
    "kind" TEXT NOT NULL,
    "criterionId" TEXT,
    "command" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "exitCode" INTEGER,
    "output" TEXT NOT NULL,
    "durationMs" INTEGER NOT NULL,
    "verdict" TEXT NOT NULL,
    "value" DOUBLE PRECISION,
    "directory" TEXT NOT NULL,
    "report" JSONB,
    "standing" TEXT NOT NULL,
    "note" TEXT,
    "flaky" BOOLEAN NOT NULL,
    "ownFault" TEXT,
    "traces" JSONB NOT NULL DEFAULT '[]',
    "screenshots" JSONB NOT NULL,
    "toolchains" JSONB NOT NULL DEFAULT '{}',
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Evidence_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Comment" (
    "orgId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "replyTo" INTEGER,
    "anchor" JSONB NOT NULL,
    "authorId" TEXT NOT NULL,
    "authorName" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "requested" BOOLEAN NOT NULL,
    "resolution" JSONB,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Comment_pkey" PRIMARY KEY ("runId","number")
);

-- CreateTable
CREATE TABLE "Look" (
    "orgId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "previous" TEXT,

    CONSTRAINT "Look_pkey" PRIMARY KEY ("runId","userId")
);

-- CreateTable
CREATE TABLE "Learning" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "runId" TEXT,
    "kind" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "projectType" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Learning_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "EventLog" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "runId" TEXT,
    "phaseId" TEXT,
    "lastSeq" INTEGER NOT NULL DEFAULT 0,
    "bytes" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "measuredSeq" INTEGER NOT NULL DEFAULT 0,
    "clearedSeq" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "EventLog_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Event" (
    "orgId" TEXT NOT NULL,
    "logId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "batchId" TEXT,
    "phaseId" TEXT,
    "body" JSONB NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("logId","seq")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" TEXT NOT NULL,
    "serial" SERIAL NOT NULL,
    "orgId" TEXT NOT NULL,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Notice" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "userId" TEXT,
    "runId" TEXT,
    "checkpointId" TEXT,
    "channel" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "reminder" BOOLEAN NOT NULL DEFAULT false,
    "subject" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "dueAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Notice_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "NoticeChoice" (
    "orgId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "preferences" JSONB,
    "sealedWebhook" TEXT,

    CONSTRAINT "NoticeChoice_pkey" PRIMARY KEY ("orgId","userId")
);

-- CreateTable
CREATE TABLE "SlackChannel" (
    "orgId" TEXT NOT NULL,
    "sealedWebhook" TEXT NOT NULL,

    CONSTRAINT "SlackChannel_pkey" PRIMARY KEY ("orgId")
);

-- CreateTable
CREATE TABLE "GitHost" (
    "orgId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "pullRequests" TEXT NOT NULL,
    "autonomy" TEXT NOT NULL,
    "budgetUsd" DOUBLE PRECISION NOT NULL,
    "sealedWebhookSecret" TEXT,
    "starterId" TEXT,
    "starterName" TEXT,

    CONSTRAINT "GitHost_pkey" PRIMARY KEY ("projectId")
);

-- CreateTable
CREATE TABLE "PullRequest" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "number" INTEGER,
    "url" TEXT,
    "problem" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "dueAt" TIMESTAMPTZ(3) DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "PullRequest_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "IssueRun" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "url" TEXT NOT NULL,
    "labelledAt" TEXT,
    "runId" TEXT,
    "refusal" TEXT,
    "commentId" BIGINT,
    "problem" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "dueAt" TIMESTAMPTZ(3) DEFAULT CURRENT_TIMESTAMP,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "IssueRun_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "WebhookDelivery" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "webhookId" TEXT NOT NULL,
    "runId" TEXT,
    "event" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "tries" JSONB NOT NULL DEFAULT '[]',
    "revision" INTEGER NOT NULL DEFAULT 1,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "dueAt" TIMESTAMPTZ(3) DEFAULT CURRENT_TIMESTAMP,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "WebhookDelivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Webhook" (
    "id" TEXT NOT NULL,
    "orgId" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "events" TEXT[],
    "enabled" BOOLEAN NOT NULL DEFAULT true,
    "sealedSecret" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Webhook_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE INDEX "Identity_userId_idx" ON "Identity"("userId");

-- CreateIndex
CREATE INDEX "AccountLink_userId_idx" ON "AccountLink"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Token_hash_key" ON "Token"("hash");

-- CreateIndex
CREATE INDEX "Token_userId_idx" ON "Token"("userId");

-- CreateIndex
CREATE INDEX "Member_userId_idx" ON "Member"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_hash_key" ON "Invitation"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_orgId_email_key" ON "Invitation"("orgId", "email");

-- CreateIndex
CREATE UNIQUE INDEX "Project_orgId_id_key" ON "Project"("orgId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "PrivateRegistry_orgId_projectId_url_key" ON "PrivateRegistry"("orgId", "projectId", "url");

-- CreateIndex
CREATE UNIQUE INDEX "EnvironmentBuild_projectId_key_key" ON "EnvironmentBuild"("projectId", "key");

-- CreateIndex
CREATE INDEX "Run_parentId_idx" ON "Run"("parentId");

-- CreateIndex
CREATE INDEX "Run_orgId_createdAt_idx" ON "Run"("orgId", "createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Run_orgId_id_key" ON "Run"("orgId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Run_projectId_branch_key" ON "Run"("projectId", "branch");

-- CreateIndex
CREATE INDEX "IdempotencyKey_runId_idx" ON "IdempotencyKey"("runId");

-- CreateIndex
CREATE UNIQUE INDEX "SplitBrief_orgId_runId_key" ON "SplitBrief"("orgId", "runId");

-- CreateIndex
CREATE INDEX "Letter_toRunId_serial_idx" ON "Letter"("toRunId", "serial");

-- CreateIndex
CREATE INDEX "Task_runId_position_idx" ON "Task"("runId", "position");

-- CreateIndex
CREATE INDEX "Attempt_runId_status_idx" ON "Attempt"("runId", "status");

-- CreateIndex
CREATE INDEX "Phase_runId_state_idx" ON "Phase"("runId", "state");

-- CreateIndex
CREATE INDEX "Phase_state_orgId_queuedAt_idx" ON "Phase"("state", "orgId", "queuedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Phase_orgId_id_key" ON "Phase"("orgId", "id");

-- CreateIndex
CREATE INDEX "Session_phaseId_idx" ON "Session"("phaseId");

-- CreateIndex
CREATE UNIQUE INDEX "Session_orgId_id_key" ON "Session"("orgId", "id");

-- CreateIndex
CREATE INDEX "ModelRequest_runId_idx" ON "ModelRequest"("runId");

-- CreateIndex
CREATE INDEX "ModelRequest_orgId_at_idx" ON "ModelRequest"("orgId", "at");

-- CreateIndex
CREATE INDEX "Timer_dueAt_idx" ON "Timer"("dueAt");

-- CreateIndex
CREATE INDEX "Checkpoint_runId_status_idx" ON "Checkpoint"("runId", "status");

-- CreateIndex
CREATE INDEX "Message_runId_status_idx" ON "Message"("runId", "status");

-- CreateIndex
CREATE INDEX "Decision_runId_at_idx" ON "Decision"("runId", "at");

-- CreateIndex
CREATE INDEX "Evidence_runId_at_idx" ON "Evidence"("runId", "at");

-- CreateIndex
CREATE INDEX "Evidence_phaseId_idx" ON "Evidence"("phaseId");

-- CreateIndex
CREATE INDEX "Learning_orgId_createdAt_idx" ON "Learning"("orgId", "createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "EventLog_orgId_runId_key" ON "EventLog"("orgId", "runId");

-- CreateIndex
CREATE UNIQUE INDEX "EventLog_orgId_phaseId_key" ON "EventLog"("orgId", "phaseId");

-- CreateIndex
CREATE UNIQUE INDEX "EventLog_orgId_id_key" ON "EventLog"("orgId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Event_batchId_key" ON "Event"("batchId");

-- CreateIndex
CREATE INDEX "Event_phaseId_seq_idx" ON "Event"("phaseId", "seq");

-- CreateIndex
CREATE INDEX "AuditEntry_orgId_serial_idx" ON "AuditEntry"("orgId", "serial");

-- CreateIndex
CREATE INDEX "Notice_channel_dueAt_idx" ON "Notice"("channel", "dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "GitHost_orgId_projectId_key" ON "GitHost"("orgId", "projectId");

-- CreateIndex
CREATE INDEX "PullRequest_dueAt_idx" ON "PullRequest"("dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "PullRequest_orgId_id_key" ON "PullRequest"("orgId", "id");

-- CreateIndex
CREATE INDEX "IssueRun_dueAt_idx" ON "IssueRun"("dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "IssueRun_orgId_runId_key" ON "IssueRun"("orgId", "runId");

-- CreateIndex
CREATE UNIQUE INDEX "IssueRun_projectId_url_labelledAt_key" ON "IssueRun"("projectId", "url", "labelledAt");

-- CreateIndex
CREATE INDEX "WebhookDelivery_dueAt_idx" ON "WebhookDelivery"("dueAt");

-- CreateIndex
CREATE INDEX "WebhookDelivery_createdAt_idx" ON "WebhookDelivery"("createdAt");

-- CreateIndex
CREATE INDEX "WebhookDelivery_runId_idx" ON "WebhookDelivery"("runId");

-- CreateIndex
CREATE INDEX "WebhookDelivery_webhookId_createdAt_idx" ON "WebhookDelivery"("webhookId", "createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Webhook_orgId_id_key" ON "Webhook"("orgId", "id");

-- AddForeignKey
ALTER TABLE "Identity" ADD CONSTRAINT "Identity_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AccountLink" ADD CONSTRAINT "AccountLink_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Token" ADD CONSTRAINT "Token_onlyOrgId_fkey" FOREIGN KEY ("onlyOrgId") REFERENCES "Organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Token" ADD CONSTRAINT "Token_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Member" ADD CONSTRAINT "Member_orgId_fkey" FOREIGN KEY ("orgId") REFERENCES "Organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Member" ADD CONSTRAINT "Member_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Invitation" ADD CONSTRAINT "Invitation_orgId_fkey" FOREIGN KEY ("orgId") REFERENCES "Organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Provider" ADD CONSTRAINT "Provider_orgId_fkey" FOREIGN KEY ("orgId") REFERENCES "Organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Project" ADD CONSTRAINT "Project_orgId_fkey" FOREIGN KEY ("orgId") REFERENCES "Organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pipeline" ADD CONSTRAINT "Pipeline_orgId_projectId_fkey" FOREIGN KEY ("orgId", "projectId") REFERENCES "Project"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PrivateRegistry" ADD CONSTRAINT "PrivateRegistry_orgId_projectId_fkey" FOREIGN KEY ("orgId", "projectId") REFERENCES "Project"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EnvironmentBuild" ADD CONSTRAINT "EnvironmentBuild_orgId_projectId_fkey" FOREIGN KEY ("orgId", "projectId") REFERENCES "Project"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_orgId_projectId_fkey" FOREIGN KEY ("orgId", "projectId") REFERENCES "Project"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_orgId_parentId_fkey" FOREIGN KEY ("orgId", "parentId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "IdempotencyKey" ADD CONSTRAINT "IdempotencyKey_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SplitBrief" ADD CONSTRAINT "SplitBrief_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Letter" ADD CONSTRAINT "Letter_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Criterion" ADD CONSTRAINT "Criterion_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CriteriaFile" ADD CONSTRAINT "CriteriaFile_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Plan" ADD CONSTRAINT "Plan_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Attempt" ADD CONSTRAINT "Attempt_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Phase" ADD CONSTRAINT "Phase_orgId_fkey" FOREIGN KEY ("orgId") REFERENCES "Organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Phase" ADD CONSTRAINT "Phase_orgId_projectId_fkey" FOREIGN KEY ("orgId", "projectId") REFERENCES "Project"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Phase" ADD CONSTRAINT "Phase_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_orgId_phaseId_fkey" FOREIGN KEY ("orgId", "phaseId") REFERENCES "Phase"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "StreamChunk" ADD CONSTRAINT "StreamChunk_orgId_sessionId_fkey" FOREIGN KEY ("orgId", "sessionId") REFERENCES "Session"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelRequest" ADD CONSTRAINT "ModelRequest_orgId_fkey" FOREIGN KEY ("orgId") REFERENCES "Organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Timer" ADD CONSTRAINT "Timer_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Checkpoint" ADD CONSTRAINT "Checkpoint_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Message" ADD CONSTRAINT "Message_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Evidence" ADD CONSTRAINT "Evidence_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Comment" ADD CONSTRAINT "Comment_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Look" ADD CONSTRAINT "Look_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Learning" ADD CONSTRAINT "Learning_orgId_fkey" FOREIGN KEY ("orgId") REFERENCES "Organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EventLog" ADD CONSTRAINT "EventLog_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EventLog" ADD CONSTRAINT "EventLog_orgId_phaseId_fkey" FOREIGN KEY ("orgId", "phaseId") REFERENCES "Phase"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Event" ADD CONSTRAINT "Event_orgId_logId_fkey" FOREIGN KEY ("orgId", "logId") REFERENCES "EventLog"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AuditEntry" ADD CONSTRAINT "AuditEntry_orgId_fkey" FOREIGN KEY ("orgId") REFERENCES "Organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Notice" ADD CONSTRAINT "Notice_orgId_fkey" FOREIGN KEY ("orgId") REFERENCES "Organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Notice" ADD CONSTRAINT "Notice_orgId_userId_fkey" FOREIGN KEY ("orgId", "userId") REFERENCES "Member"("orgId", "userId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Notice" ADD CONSTRAINT "Notice_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "NoticeChoice" ADD CONSTRAINT "NoticeChoice_orgId_userId_fkey" FOREIGN KEY ("orgId", "userId") REFERENCES "Member"("orgId", "userId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SlackChannel" ADD CONSTRAINT "SlackChannel_orgId_fkey" FOREIGN KEY ("orgId") REFERENCES "Organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GitHost" ADD CONSTRAINT "GitHost_orgId_projectId_fkey" FOREIGN KEY ("orgId", "projectId") REFERENCES "Project"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PullRequest" ADD CONSTRAINT "PullRequest_orgId_id_fkey" FOREIGN KEY ("orgId", "id") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "IssueRun" ADD CONSTRAINT "IssueRun_orgId_projectId_fkey" FOREIGN KEY ("orgId", "projectId") REFERENCES "Project"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "IssueRun" ADD CONSTRAINT "IssueRun_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WebhookDelivery" ADD CONSTRAINT "WebhookDelivery_orgId_webhookId_fkey" FOREIGN KEY ("orgId", "webhookId") REFERENCES "Webhook"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WebhookDelivery" ADD CONSTRAINT "WebhookDelivery_orgId_runId_fkey" FOREIGN KEY ("orgId", "runId") REFERENCES "Run"("orgId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Webhook" ADD CONSTRAINT "Webhook_orgId_fkey" FOREIGN KEY ("orgId") REFERENCES "Organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;
