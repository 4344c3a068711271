import type {
  AccountChange,
  AccountView,
  NewToken,
  PasswordChange,
  PasswordReset,
  ResetRequest,
  SignUp,
  TokenView,
} from "@/lib/contracts/accounts";
import type { CriteriaAnswer } from "@/lib/contracts/answers/criteria";
import type { AuditFilter, AuditPage, AuditQuery } from "@/lib/contracts/audit";
import type { BoardsView, TryDetail } from "@/lib/contracts/boards";
import type { BriefPreview, BriefQuery, BriefText, TypedBrief } from "@/lib/contracts/briefs";
import type { TaskChange, TimelineView } from "@/lib/contracts/crew";
import type {
  BuildRequest,
  BuildStatus,
  EnvironmentView,
  VariableChange,
  VariableKey,
} from "@/lib/contracts/environment";
import type { RunEvent } from "@/lib/contracts/events";
import type { PlanChange, TriageChange } from "@/lib/contracts/intake";
import type {
  InvitationView,
  IssuedInvitation,
  MemberChange,
  MemberView,
  NewInvitation,
} from "@/lib/contracts/members";
import type { NetworkChange, NetworkView, NewRegistry } from "@/lib/contracts/network";
import type { NoticeChange, NoticeSettings, SlackChannel } from "@/lib/contracts/notices";
import type {
  LearningChange,
  LearningView,
  ModelChoices,
  NewOrganisation,
  OrganisationChange,
  OrganisationView,
  ProviderKey,
  ProviderView,
} from "@/lib/contracts/organisations";
import type { AdvanceApproval, PartsChange, SectionView } from "@/lib/contracts/parts";
import type { DefaultPipeline, PipelineSource, ProjectPipelines } from "@/lib/contracts/pipelines";
import type { NewProject, PathView, ProjectChange, ProjectSummary, ProjectView } from "@/lib/contracts/projects";
import type { ProviderHealth } from "@/lib/contracts/provider-health";
import type { Estimate, Report, SecretAllowance } from "@/lib/contracts/report";
import type { ChangesQuery, CommentView, Look, NewReview } from "@/lib/contracts/reviews";
import type {
  ChangesView,
  EvidenceDetail,
  HistoryView,
  PhaseDetail,
  PlanView,
  ProofView,
} from "@/lib/contracts/run-records";
import type { CheckpointAnswer, NewMessage, NewRun, Pause, RunChange, RunSummary, RunView } from "@/lib/contracts/runs";
import type { StandaloneKind, StandaloneView } from "@/lib/contracts/standalone";
import type { HandInRequest, TakenOver } from "@/lib/contracts/take-over";
import type { UpstreamChange } from "@/lib/contracts/upstream";
import type { UsageView } from "@/lib/contracts/usage";
import type { Vendor } from "@/lib/contracts/words";
import { type Connection, type Query, queryString, request } from "./request";

/** One method per route under `/api/v1`. */
export function createApi(connection: Connection) {
  const get = <Answer>(path: string, query: Query = {}) =>
    request<Answer>(connection, "GET", path + queryString(query));
  const post = <Answer = void>(path: string, body?: unknown) => request<Answer>(connection, "POST", path, body);
  const put = <Answer = void>(path: string, body: unknown) => request<Answer>(connection, "PUT", path, body);
  const patch = <Answer>(path: string, body: unknown) => request<Answer>(connection, "PATCH", path, body);
  const remove = (path: string, body?: unknown) => request<void>(connection, "DELETE", path, body);

  return {
    /** Also makes the person's first organisation, unless they come with an invitation. */
    signUp: (account: SignUp) => post<{ id: string; orgId: string | null }>("/signup", account),
    getAccount: () => get<AccountView>("/me"),
    changeAccount: (change: AccountChange) => patch<AccountView>("/me", change),
    /** Ends every other sign-in. */
    changePassword: (change: PasswordChange) => put("/me/password", change),
    requestVerification: () => post("/me/verification"),
    verifyEmail: (token: string) => post("/me/verification/complete", { token }),
    /** Answers the same whether or not the address has an account. */
    requestPasswordReset: (reset: ResetRequest) => post("/password-resets", reset),
    resetPassword: (reset: PasswordReset) => post("/password-resets/complete", reset),
    listTokens: () => get<{ tokens: TokenView[] }>("/tokens"),
    createToken: (token: NewToken) => post<{ id: string; token: string }>("/tokens", token),
    deleteToken: (id: string) => remove(`/tokens/${id}`),

    createOrganisation: (organisation: NewOrganisation) => post<{ id: string }>("/orgs", organisation),
    getOrganisation: (id: string) => get<OrganisationView>(`/orgs/${id}`),
    changeOrganisation: (id: string, change: OrganisationChange) => patch<OrganisationView>(`/orgs/${id}`, change),
    listMembers: (orgId: string) => get<{ members: MemberView[] }>(`/orgs/${orgId}/members`),
    changeMember: (orgId: string, id: string, change: MemberChange) =>
      patch<MemberView>(`/orgs/${orgId}/members/${id}`, change),
    /** With one's own id, this is leaving. */
    removeMember: (orgId: string, id: string) => remove(`/orgs/${orgId}/members/${id}`),
    listInvitations: (orgId: string) => get<{ invitations: InvitationView[] }>(`/orgs/${orgId}/invitations`),
    /** Replaces any earlier invitation to the same address. */
    invite: (orgId: string, invitation: NewInvitation) =>
      post<IssuedInvitation>(`/orgs/${orgId}/invitations`, invitation),
    revokeInvitation: (orgId: string, id: string) => remove(`/orgs/${orgId}/invitations/${id}`),
    acceptInvitation: (token: string) => post<{ orgId: string }>(`/invitations/${token}/accept`),
    /** `name` must be the organisation's. */
    deleteOrganisation: (id: string, name: string) => remove(`/orgs/${id}`, { name }),
    getUsage: (orgId: string, month?: string) => get<UsageView>(`/orgs/${orgId}/usage`, { month }),
    readAuditLog: (orgId: string, query: AuditQuery) => get<AuditPage>(`/orgs/${orgId}/audit`, query),
    auditCsvUrl: (orgId: string, filter: AuditFilter) =>
      `${connection.baseUrl}/api/v1/orgs/${orgId}/audit/csv${queryString(filter)}`,
    getNoticeSettings: (orgId: string) => get<NoticeSettings>(`/orgs/${orgId}/notices`),
    changeNoticeSettings: (orgId: string, change: NoticeChange) =>
      patch<NoticeSettings>(`/orgs/${orgId}/notices`, change),
    setSlackChannel: (orgId: string, channel: SlackChannel) => put(`/orgs/${orgId}/slack`, channel),
    deleteSlackChannel: (orgId: string) => remove(`/orgs/${orgId}/slack`),
    /** All three vendors, with or without a key. */
    listProviders: (orgId: string) => get<{ providers: ProviderView[] }>(`/orgs/${orgId}/providers`),
    setProvider: (orgId: string, vendor: Vendor, key: ProviderKey) =>
      put<ProviderView>(`/orgs/${orgId}/providers/${vendor}`, key),
    setModels: (orgId: string, vendor: Vendor, models: ModelChoices) =>
      put<ProviderView>(`/orgs/${orgId}/providers/${vendor}/models`, models),
    testProvider: (orgId: string, vendor: Vendor) => post<StandaloneView>(`/orgs/${orgId}/providers/${vendor}/test`),
    getProviderHealth: (orgId: string) => get<{ providers: ProviderHealth[] }>(`/orgs/${orgId}/provider-health`),
    deleteProvider: (orgId: string, vendor: Vendor) => remove(`/orgs/${orgId}/providers/${vendor}`),
    listLearnings: (orgId: string, search?: string) =>
      get<{ learnings: LearningView[] }>(`/orgs/${orgId}/learnings`, { search }),
    changeLearning: (id: string, change: LearningChange) => patch<LearningView>(`/learnings/${id}`, change),
    deleteLearning: (id: string) => remove(`/learnings/${id}`),
    /** Makes the demo's project and starts its run. */
    startDemo: (orgId: string) => post<RunView>(`/orgs/${orgId}/demo`),

    listProjects: (orgId: string) => get<{ projects: ProjectSummary[] }>(`/orgs/${orgId}/projects`),
    createProject: (orgId: string, project: NewProject) => post<ProjectView>(`/orgs/${orgId}/projects`, project),
    getProject: (id: string) => get<ProjectView>(`/projects/${id}`),
    changeProject: (id: string, change: ProjectChange) => patch<ProjectView>(`/projects/${id}`, change),
    /** `name` must be the project's. */
    deleteProject: (id: string, name: string) => remove(`/projects/${id}`, { name }),
    /** A `.tar.gz` of the repository and every run. */
    projectExportUrl: (id: string) => `${connection.baseUrl}/api/v1/projects/${id}/export`,
    /** The presets and the project's own. */
    listPipelines: (projectId: string) => get<ProjectPipelines>(`/projects/${projectId}/pipelines`),
    setDefaultPipeline: (projectId: string, choice: DefaultPipeline) =>
      patch<ProjectPipelines>(`/projects/${projectId}/pipelines`, choice),
    /** `name` must be the definition's own. */
    savePipeline: (projectId: string, name: string, pipeline: PipelineSource) =>
      put<ProjectPipelines>(`/projects/${projectId}/pipelines/${name}`, pipeline),
    deletePipeline: (projectId: string, name: string) => remove(`/projects/${projectId}/pipelines/${name}`),
    getEnvironment: (projectId: string) => get<EnvironmentView>(`/projects/${projectId}/environment`),
    getBuildStatus: (projectId: string) => get<BuildStatus>(`/projects/${projectId}/environment/build`),
    requestBuild: (projectId: string, request: BuildRequest) =>
      post<BuildStatus>(`/projects/${projectId}/environment/build`, request),
    setVariable: (projectId: string, variable: VariableChange) =>
      put(`/projects/${projectId}/environment/variables`, variable),
    deleteVariable: (projectId: string, key: VariableKey) =>
      remove(`/projects/${projectId}/environment/variables`, key),
    getNetwork: (projectId: string) => get<NetworkView>(`/projects/${projectId}/network`),
    changeNetwork: (projectId: string, change: NetworkChange) =>
      patch<NetworkView>(`/projects/${projectId}/network`, change),
    /** Replaces the one at the same address. */
    setRegistry: (projectId: string, registry: NewRegistry) =>
      post<NetworkView>(`/projects/${projectId}/network/registries`, registry),
    deleteRegistry: (projectId: string, id: string) => remove(`/projects/${projectId}/network/registries/${id}`),
    /** The repository that is fetched before each run. It must answer. */
    setUpstream: (projectId: string, change: UpstreamChange) => put(`/projects/${projectId}/upstream`, change),
    deleteUpstream: (projectId: string) => remove(`/projects/${projectId}/upstream`),
    readPath: (projectId: string, path: string) => get<PathView>(`/projects/${projectId}/files`, { path }),

    /** Every unfinished run and the latest finished ones, newest first. */
    listRuns: (orgId: string) => get<{ runs: RunSummary[] }>(`/orgs/${orgId}/runs`),
    listProjectRuns: (projectId: string) => get<{ runs: RunSummary[] }>(`/projects/${projectId}/runs`),
    /** Reads and splits a file, and stores nothing. */
    previewBrief: (orgId: string, file: Blob, query: BriefQuery) =>
      post<BriefPreview>(`/orgs/${orgId}/briefs${queryString(query)}`, file),
    /** The brief with each `@path` line replaced by that file's text. */
    readNamedFiles: (projectId: string, brief: TypedBrief) => post<BriefText>(`/projects/${projectId}/briefs`, brief),
    startRun: (projectId: string, run: NewRun) => post<RunView>(`/projects/${projectId}/runs`, run),
    getRun: (id: string) => get<RunView>(`/runs/${id}`),
    changeRun: (id: string, change: RunChange) => patch<RunView>(`/runs/${id}`, change),
    pauseRun: (id: string, pause: Pause = {}) => post(`/runs/${id}/pause`, pause),
    resumeRun: (id: string) => post(`/runs/${id}/resume`),
    cancelRun: (id: string) => post(`/runs/${id}/cancel`),
    /** Begins merging into the default branch. The run's `delivery` follows it. */
    mergeRun: (id: string) => post(`/runs/${id}/merge`),
    sendMessage: (runId: string, message: NewMessage) => post<{ id: string }>(`/runs/${runId}/messages`, message),
    answerCheckpoint: (id: string, answer: CheckpointAnswer) => post(`/checkpoints/${id}/answers`, answer),
    overruleTriage: (runId: string, change: TriageChange) => put(`/runs/${runId}/triage`, change),
    /** Only while the checkpoint is open and its `editable` says so. An edit closes it, and another opens. */
    editCriteria: (checkpointId: string, criteria: CriteriaAnswer) =>
      put(`/checkpoints/${checkpointId}/criteria`, criteria),
    editPlan: (checkpointId: string, plan: PlanChange) => put(`/checkpoints/${checkpointId}/plan`, plan),
    editParts: (checkpointId: string, change: PartsChange) => put(`/checkpoints/${checkpointId}/parts`, change),
    approveParts: (runId: string, approval: AdvanceApproval) => put(`/runs/${runId}/advance-approval`, approval),
    listSections: (runId: string) => get<{ sections: SectionView[] }>(`/runs/${runId}/sections`),
    wholeBriefUrl: (runId: string) => `${connection.baseUrl}/api/v1/runs/${runId}/brief`,
    allowSecret: (runId: string, finding: SecretAllowance) => post(`/runs/${runId}/allowed-secrets`, finding),
    /** Stops the task's agents, and answers with the branch that holds its work so far. */
    takeOver: (runId: string, taskId: string) =>
      post<TakenOver>(`/runs/${runId}/tasks/${encodeURIComponent(taskId)}/take-over`),
    addFix: (checkpointId: string) => post<TakenOver>(`/checkpoints/${checkpointId}/take-over`),
    handIn: (runId: string, taskId: string, request: HandInRequest) =>
      post(`/runs/${runId}/tasks/${encodeURIComponent(taskId)}/candidate`, request),
    /** The workflow holds from the task's next attempt. */
    changeTask: (runId: string, taskId: string, change: TaskChange) =>
      patch<void>(`/runs/${runId}/tasks/${encodeURIComponent(taskId)}`, change),
    reviewNow: (runId: string, taskId: string) =>
      post(`/runs/${runId}/tasks/${encodeURIComponent(taskId)}/peer-review`),
    getTimeline: (runId: string, attemptId: string) =>
      get<TimelineView>(`/runs/${runId}/attempts/${attemptId}/timeline`),
    getEstimate: (runId: string) => get<Estimate>(`/runs/${runId}/estimate`),

    getProof: (runId: string) => get<ProofView>(`/runs/${runId}/proof`),
    getEvidence: (runId: string, id: string) => get<EvidenceDetail>(`/runs/${runId}/evidence/${id}`),
    /** A PNG. `index` is its place in the evidence's `screenshots`. */
    screenshotUrl: (runId: string, evidenceId: string, index: number) =>
      `${connection.baseUrl}/api/v1/runs/${runId}/evidence/${evidenceId}/screenshots/${index}`,
    /** A zip. `index` is its place in the evidence's `traces`. */
    traceUrl: (runId: string, evidenceId: string, index: number) =>
      `${connection.baseUrl}/api/v1/runs/${runId}/evidence/${evidenceId}/traces/${index}`,
    getReport: (runId: string) => get<Report>(`/runs/${runId}/report`),
    reportUrl: (runId: string, format: "json" | "markdown") =>
      `${connection.baseUrl}/api/v1/runs/${runId}/report${queryString({ format })}`,
    /** A zip: the report, the criteria's files, and a script that runs them on a plain clone. */
    reportDownloadUrl: (runId: string) => `${connection.baseUrl}/api/v1/runs/${runId}/report/download`,
    getHistory: (runId: string) => get<HistoryView>(`/runs/${runId}/history`),
    rawStreamUrl: (runId: string, phaseId: string) =>
      `${connection.baseUrl}/api/v1/runs/${runId}/phases/${phaseId}/stream`,
    getPhase: (runId: string, id: string) => get<PhaseDetail>(`/runs/${runId}/phases/${id}`),
    /** The run's pipeline, and a task board for each attempt that it made. */
    getBoards: (runId: string) => get<BoardsView>(`/runs/${runId}/boards`),
    /** A `.tar.gz` of a summary and of every role's prompt, output and diff. */
    boardDownloadUrl: (runId: string, attemptId: string) =>
      `${connection.baseUrl}/api/v1/runs/${runId}/boards/${attemptId}/download`,
    getTry: (runId: string, phaseId: string) => get<TryDetail>(`/runs/${runId}/roles/${phaseId}`),
    listPlans: (runId: string) => get<{ plans: PlanView[] }>(`/runs/${runId}/plans`),
    getChanges: (runId: string, query: ChangesQuery = {}) => get<ChangesView>(`/runs/${runId}/changes`, query),
    /** Notes that the caller has read the changes up to `commit`. */
    recordLook: (runId: string, commit: string) => put<Look>(`/runs/${runId}/look`, { commit }),
    listComments: (runId: string) => get<{ comments: CommentView[] }>(`/runs/${runId}/comments`),
    /** Answers with the numbers that the comments were given. */
    sendReview: (runId: string, review: NewReview) => post<{ comments: number[] }>(`/runs/${runId}/reviews`, review),
    /** The last `limit` events (at most 1,000) numbered below `before`, oldest first; all of the run's, or one phase's. */
    readLog: (runId: string, page: { before?: number; limit?: number; phase?: string }) =>
      get<{ events: RunEvent[] }>(`/runs/${runId}/log`, page),
    /** For an `EventSource`. A `Last-Event-ID` header outranks `after`. */
    eventsUrl: (runId: string, after: number) =>
      `${connection.baseUrl}/api/v1/runs/${runId}/events${queryString({ after })}`,

    /** One that belongs to no run. */
    /** `command` is null when the commit holds no web app. */
    getPreviewable: (projectId: string, commit: string) =>
      get<{ command: string | null }>(`/projects/${projectId}/previews/${commit}`),
    startPreview: (projectId: string, commit: string) =>
      post<StandaloneView<"preview">>(`/projects/${projectId}/previews/${commit}`),
    stopPreview: (id: string) => remove(`/previews/${id}`),
    /** Leads a member to `path` in the running app. */
    openPreviewUrl: (id: string, path: string) =>
      `${connection.baseUrl}/api/v1/previews/${id}/open${queryString({ path })}`,
    getStandalonePhase: <Kind extends StandaloneKind>(id: string) => get<StandaloneView<Kind>>(`/phases/${id}`),
    phaseEventsUrl: (id: string, after: number) =>
      `${connection.baseUrl}/api/v1/phases/${id}/events${queryString({ after })}`,
  };
}

export type Api = ReturnType<typeof createApi>;
