import { queryOptions } from "@tanstack/react-query";
import { allPages } from "@/lib/client/paging";
import { api } from "./api";
import { pagedQuery } from "./paging";

const LIVE_MS = 3000;
const SLOW_MS = 15_000;

/** What several screens read. A key begins with its owner's key, so invalidating an owner refreshes all that it has. */
export const queries = {
  account: () => queryOptions({ queryKey: ["account"], queryFn: api.getAccount }),
  tokens: () => queryOptions({ queryKey: ["account", "tokens"], queryFn: () => allPages("tokens", api.listTokens) }),
  organisation: (orgId: string) =>
    queryOptions({ queryKey: ["org", orgId], queryFn: () => api.getOrganisation(orgId), refetchInterval: SLOW_MS }),
  members: (orgId: string) =>
    queryOptions({
      queryKey: ["org", orgId, "members"],
      queryFn: () => allPages("members", (page) => api.listMembers(orgId, page)),
      refetchInterval: SLOW_MS,
    }),
  invitations: (orgId: string) =>
    queryOptions({
      queryKey: ["org", orgId, "invitations"],
      queryFn: () => allPages("invitations", (page) => api.listInvitations(orgId, page)),
      refetchInterval: SLOW_MS,
    }),
  providers: (orgId: string) =>
    queryOptions({
      queryKey: ["org", orgId, "providers"],
      queryFn: async () => (await api.listProviders(orgId)).providers,
      refetchInterval: SLOW_MS,
    }),
  projects: (orgId: string) =>
    queryOptions({
      queryKey: ["org", orgId, "projects"],
      queryFn: () => allPages("projects", (page) => api.listProjects(orgId, page)),
      refetchInterval: SLOW_MS,
    }),
  /** Those that are unfinished or wait for somebody. */
  runs: (orgId: string) =>
    queryOptions({
      queryKey: ["org", orgId, "runs"],
      queryFn: () => allPages("runs", (page) => api.listRuns(orgId, { ...page, state: "open" })),
      refetchInterval: LIVE_MS,
    }),
  endedRuns: (orgId: string) =>
    pagedQuery(
      ["org", orgId, "runs", "ended"],
      "runs",
      (page) => api.listRuns(orgId, { ...page, state: "ended" }),
      SLOW_MS,
    ),
  usage: (orgId: string, month: string) =>
    queryOptions({
      queryKey: ["org", orgId, "usage", month],
      queryFn: () => api.getUsage(orgId, month),
      refetchInterval: SLOW_MS,
    }),
  limits: (orgId: string) =>
    queryOptions({ queryKey: ["org", orgId, "limits"], queryFn: () => api.getLimits(orgId), refetchInterval: LIVE_MS }),
  notices: (orgId: string) =>
    queryOptions({ queryKey: ["org", orgId, "notices"], queryFn: () => api.getNoticeSettings(orgId) }),
  learnings: (orgId: string, search: string) =>
    pagedQuery(
      ["org", orgId, "learnings", search],
      "learnings",
      (page) => api.listLearnings(orgId, { ...page, search: search || undefined }),
      SLOW_MS,
    ),
  project: (id: string) =>
    queryOptions({
      queryKey: ["project", id],
      queryFn: () => api.getProject(id),
      // Someone may be waiting to see their first push arrive.
      refetchInterval: ({ state }) => (state.data?.headCommit === null ? LIVE_MS : SLOW_MS),
    }),
  pipelines: (projectId: string) =>
    queryOptions({ queryKey: ["project", projectId, "pipelines"], queryFn: () => api.listPipelines(projectId) }),
  network: (id: string) =>
    queryOptions({ queryKey: ["project", id, "network"], queryFn: () => api.getNetwork(id), refetchInterval: SLOW_MS }),
  projectRuns: (id: string) =>
    pagedQuery(["project", id, "runs"], "runs", (page) => api.listProjectRuns(id, page), LIVE_MS),
  path: (projectId: string, commit: string, path: string) =>
    queryOptions({
      queryKey: ["project", projectId, "path", commit, path],
      queryFn: () => api.readPath(projectId, path),
    }),
};
