import type { CriteriaFile } from "@/lib/contracts/answers/criteria";
import type { AgentRole, Vendor } from "@/lib/contracts/words";
import type { Phase } from "@/lib/core/phase";
import type { Message, RunState } from "@/lib/core/state";
import type { Learning } from "@/lib/core/step";
import { storableText } from "@/lib/core/text";
import { type Cache, cacheOf } from "@/lib/environments/cache-folder";
import { Prisma } from "@/lib/platform/database/generated/client";
import { inOneTrip } from "@/lib/platform/database/one-trip";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type AssignedProject, assignedProject } from "./assigned-project";
import { relevantLearnings } from "./learnings";
import type { Lease } from "./leases";
import { loadRun, UNENDED_PHASES } from "./store/load-state";
import { toMessage, toPhase } from "./store/rows";

/** What a worker reads before it does a phase. */
export interface Assignment {
  phase: Phase;
  state: RunState;
  brief: string;
  criteriaFiles: CriteriaFile[];
  checkTimeoutSeconds: number;
  /** What every session of the run descends from, and where its pack is kept. */
  history: { commit: string; cache: Cache };
  project: AssignedProject & { type: string };
}

/** Null if the phase has ended since it was claimed. */
export function readAssignment({ orgId, runId, phaseId }: Lease): Promise<Assignment | null> {
  return inOrganisation(orgId, async (tx) => {
    const { state, row } = await loadRun(tx, runId);
    const phase = state.phases.find(({ id }) => id === phaseId);
    if (!phase) return null;

    const { brief, criteriaFiles } = await tx.run.findUniqueOrThrow({
      where: { id: runId },
      select: {
        brief: true,
        criteriaFiles: { select: { path: true, content: true, overlay: true }, orderBy: { path: "asc" } },
      },
    });
    const { checkTimeoutSeconds, projectType: type } = row;
    const project = { ...assignedProject(row.project), type };
    const history = { commit: state.run.baseCommit, cache: cacheOf(orgId, project.id) };
    return { phase, state, brief, criteriaFiles, checkTimeoutSeconds, history, project };
  });
}

/** The latest phases that have ended, and the latest of the chat that is dealt with. Oldest first. */
export function readRecentPast(
  { orgId, runId }: Lease,
  counts: { phases: number; messages: number },
): Promise<{ phases: Phase[]; chat: Message[] }> {
  return inOrganisation(orgId, async (tx) => {
    const phases = await tx.phase.findMany({
      where: { runId, kind: { not: "lead" }, state: { notIn: UNENDED_PHASES } },
      orderBy: { endedAt: "desc" },
      take: counts.phases,
    });
    const chat = await tx.message.findMany({
      where: { runId, OR: [{ from: "lead" }, { status: { in: ["answered", "applied"] } }] },
      orderBy: { serial: "desc" },
      take: counts.messages,
    });
    return { phases: phases.map(toPhase).reverse(), chat: chat.map(toMessage).reverse() };
  });
}

export function readLearnings({ orgId }: Lease, projectType: string, text: string): Promise<Learning[]> {
  return inOrganisation(orgId, (tx) => relevantLearnings(tx, { projectType, text, limit: 10 }));
}

export async function recordLaunch(
  { orgId, phaseId }: Pick<Lease, "orgId" | "phaseId">,
  launch: { id: string; role: AgentRole; vendor: Vendor; model: string; prompt: string; repair: string | null },
): Promise<void> {
  const { id, role, vendor, model, prompt, repair } = launch;
  await inOneTrip(
    orgId,
    Prisma.sql`
      INSERT INTO "Session" (id, "orgId", "phaseId", role, vendor, model, prompt, repair)
      VALUES (${id}, ${orgId}, ${phaseId}, ${role}, ${vendor}, ${model}, ${storableText(prompt)}, ${repair})`,
  );
}

export async function recordAnswer(
  { orgId }: Pick<Lease, "orgId">,
  { id, answer }: { id: string; answer: string },
): Promise<void> {
  await inOneTrip(orgId, Prisma.sql`UPDATE "Session" SET answer = ${storableText(answer)} WHERE id = ${id}`);
}
