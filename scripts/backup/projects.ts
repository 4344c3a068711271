import { join } from "node:path";
import type { Client } from "pg";

interface Project {
  id: string;
  orgId: string;
}

export async function listProjects(db: Client): Promise<Project[]> {
  return (await db.query<Project>('SELECT id, "orgId" FROM "Project"')).rows;
}

export function pathInStore({ id, orgId }: Project): string {
  return join(orgId, `${id}.git`);
}
