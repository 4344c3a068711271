import { type ProjectCheck, projectCheckSchema } from "@/lib/contracts/projects";
import type { Project } from "@/lib/platform/database/generated/client";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Provisions, provisionsOf } from "./environment/settings";

/** What a worker knows of a project. It holds the project's secrets, so it is never stored or shown. */
export interface AssignedProject extends Provisions {
  id: string;
  name: string;
  demo: boolean;
  checks: ProjectCheck[] | null;
}

export function assignedProject(row: Project): AssignedProject {
  const { id, name, demo, checks } = row;
  return { id, name, demo, checks: projectCheckSchema.array().nullable().parse(checks), ...provisionsOf(row) };
}

export async function readAssignedProject(orgId: string, id: string): Promise<AssignedProject> {
  return assignedProject(await inOrganisation(orgId, (tx) => tx.project.findUniqueOrThrow({ where: { id } })));
}
