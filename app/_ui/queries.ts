import { queryOptions } from "@tanstack/react-query";
import { api } from "./api";

const LIVE_MS = 3000;
const SLOW_MS = 15_000;

/** What several screens read. A key begins with its owner's key, so invalidating an owner refreshes all that it has. */
export const queries = {
  account: () => queryOptions({ queryKey: ["account"], queryFn: api.getAccount }),
  tokens: () => queryOptions({ queryKey: ["account", "tokens"], queryFn: async () => (await api.listTokens()).tokens }),
  organisation: (orgId: string) =>
    queryOptions({ queryKey: ["org", orgId], queryFn: () => api.getOrganisation(orgId), refetchInterval: SLOW_MS }),
  members: (orgId: string) =>
    queryOptions({
      queryKey: ["org", orgId, "members"],
      queryFn: async () => (await api.listMembers(orgId)).members,
      refetchInterval: SLOW_MS,
    }),
  invitations: (orgId: string) =>
    queryOptions({
      queryKey: ["org", orgId, "invitations"],
      queryFn: async () => (await api.listInvitations(orgId)).invitations,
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
      queryFn: async () => (await api.listProjects(orgId)).projects,
      refetchInterval: SLOW_MS,
    }),
  runs: (orgId: string) =>
    queryOptions({
      queryKey: ["org", orgId, "runs"],
      queryFn: async () => (await api.listRuns(orgId)).runs,
      refetchInterval: LIVE_MS,
    }),
  usage: (orgId: string, month: string) =>
    queryOptions({
      queryKey: ["org", orgId, "usage", month],
      queryFn: () => api.getUsage(orgId, month),
      refetchInterval: SLOW_MS,
    }),
  notices: (orgId: string) =>
    queryOptions({ queryKey: ["org", orgId, "notices"], queryFn: () => api.getNoticeSettings(orgId) }),
  learnings: (orgId: string, search: string) =>
    queryOptions({
      queryKey: ["org", orgId, "learnings", search],
      queryFn: async () => (await api.listLearnings(orgId, search || undefined)).learnings,
      refetchInterval: SLOW_MS,
    }),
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
    queryOptions({
      queryKey: ["project", id, "runs"],
      queryFn: async () => (await api.listProjectRuns(id)).runs,
      refetchInterval: LIVE_MS,
    }),
  path: (projectId: string, commit: string, path: string) =>
    queryOptions({
      queryKey: ["project", projectId, "path", commit, path],
      queryFn: () => api.readPath(projectId, path),
    }),
};
