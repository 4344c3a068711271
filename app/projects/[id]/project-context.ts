import { createContext, use } from "react";
import type { ProjectView } from "@/lib/contracts/projects";

export const ProjectContext = createContext<ProjectView | null>(null);

export function useProject(): ProjectView {
  const project = use(ProjectContext);
  if (!project) throw new Error("useProject needs a ProjectFrame above it.");
  return project;
}
