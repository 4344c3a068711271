import { allPages } from "@/lib/client/paging";
import type { Actor } from "@/lib/operations/access";
import { getAccount } from "@/lib/operations/accounts/get-account";
import { listProjects } from "@/lib/operations/projects/list-projects";

const MAX_LISTED = 50;

/** Across every organisation that the token reaches. The demo's projects take no brief, and say so. */
export async function findProjects(actor: Actor, search = ""): Promise<object> {
  const wanted = search.trim().toLowerCase();
  const found = [];
  for (const organisation of (await getAccount(actor)).organisations) {
    const projects = await allPages("projects", (page) => listProjects(actor, organisation.id, page));
    for (const { id, name, cloneUrl, demo } of projects) {
      if (![name, cloneUrl].some((text) => text.toLowerCase().includes(wanted))) continue;
      found.push({ id, name, organisation: organisation.name, cloneUrl, ...(demo && { takesNewRuns: false }) });
    }
  }
  return { projects: found.slice(0, MAX_LISTED), note: noteOn(found.length, wanted) };
}

function noteOn(count: number, wanted: string): string | undefined {
  if (count > MAX_LISTED) return `These are ${MAX_LISTED} of ${count}. Narrow them down with search.`;
  if (count > 0) return undefined;
  return wanted
    ? "None matches. Call this without search to list all."
    : "The user must first make a project in Proofline.";
}
