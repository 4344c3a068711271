import { queryOptions } from "@tanstack/react-query";
import { api } from "./api";

export const gitHostQuery = (projectId: string) =>
  queryOptions({ queryKey: ["project", projectId, "git-host"], queryFn: () => api.getGitHost(projectId) });
