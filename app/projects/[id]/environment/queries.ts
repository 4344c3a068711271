import { queryOptions } from "@tanstack/react-query";
import { api } from "@/app/_ui/api";
import type { BuildStatus } from "@/lib/contracts/environment";

const BUILDING_MS = 1000;
const IDLE_MS = 4000;

export function isBuilding(status: BuildStatus | undefined): boolean {
  return status?.build?.status === "building" || status?.request?.status === "live";
}

export const environmentQuery = (id: string) =>
  queryOptions({ queryKey: ["project", id, "environment"], queryFn: () => api.getEnvironment(id) });

export const buildQuery = (id: string) =>
  queryOptions({
    queryKey: ["project", id, "build"],
    queryFn: () => api.getBuildStatus(id),
    refetchInterval: ({ state }) => (isBuilding(state.data) ? BUILDING_MS : IDLE_MS),
  });
