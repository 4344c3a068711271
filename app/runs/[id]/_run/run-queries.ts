import { queryOptions } from "@tanstack/react-query";
import { api } from "@/app/_ui/api";
import type { ChangesQuery } from "@/lib/contracts/reviews";
import type { RunView } from "@/lib/contracts/runs";
import { allPages } from "@/lib/client/paging";

/** The live stream refreshes what is under "view", "history", "proof" and "comments". The rest is keyed by what it depends on. */
export const runQueries = {
  view: (id: string) => queryOptions({ queryKey: ["run", id, "view"], queryFn: () => api.getRun(id) }),
  proof: (id: string) => queryOptions({ queryKey: ["run", id, "proof"], queryFn: () => api.getProof(id) }),
  history: (id: string) => queryOptions({ queryKey: ["run", id, "history"], queryFn: () => api.getHistory(id) }),
  report: (id: string) => queryOptions({ queryKey: ["run", id, "report"], queryFn: () => api.getReport(id) }),
  estimate: ({ id, planVersion }: RunView) =>
    queryOptions({ queryKey: ["estimate", id, planVersion], queryFn: () => api.getEstimate(id) }),
  phase: (id: string, phaseId: string) =>
    queryOptions({ queryKey: ["run", id, "history", phaseId], queryFn: () => api.getPhase(id, phaseId) }),
  boards: (id: string) =>
    queryOptions({ queryKey: ["run", id, "history", "boards"], queryFn: () => api.getBoards(id) }),
  roleTry: (id: string, phaseId: string) =>
    queryOptions({ queryKey: ["run", id, "history", phaseId, "try"], queryFn: () => api.getTry(id, phaseId) }),
  timeline: (id: string, attemptId: string) =>
    queryOptions({ queryKey: ["run", id, "history", attemptId], queryFn: () => api.getTimeline(id, attemptId) }),
  evidence: (id: string, evidenceId: string) =>
    queryOptions({
      queryKey: ["evidence", evidenceId],
      queryFn: () => api.getEvidence(id, evidenceId),
      staleTime: Infinity,
    }),
  plans: ({ id, planVersion }: RunView) =>
    queryOptions({
      queryKey: ["plans", id, planVersion],
      queryFn: () => allPages("plans", (page) => api.listPlans(id, page)),
    }),
  /** `to`: the commit at which they end. */
  changes: (id: string, query: ChangesQuery, to: string) =>
    queryOptions({
      queryKey: ["changes", id, query, to],
      queryFn: () => api.getChanges(id, query),
      staleTime: Infinity,
    }),
};
