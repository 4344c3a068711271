import type { Section } from "@/lib/core/parts/family";
import type { History } from "@/lib/core/step";
import type { Prisma } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";

interface Owner {
  orgId: string;
  runId: string;
}

interface Sections {
  context: string;
  sections: Section[];
}

/** A decomposed brief has no context of its own: all of it is context. */
export async function readSections(tx: Transaction, runId: string): Promise<Sections> {
  const row = await tx.splitBrief.findUnique({ where: { runId }, select: { context: true, sections: true } });
  const context =
    row?.context ?? (await tx.run.findUniqueOrThrow({ where: { id: runId }, select: { brief: true } })).brief;
  return { context, sections: (row?.sections ?? []) as unknown as Section[] };
}

export async function saveSplitBrief(tx: Transaction, owner: Owner, brief: Sections & { text: string }): Promise<void> {
  await tx.splitBrief.createMany({ data: { ...owner, ...brief, sections: asJson(brief.sections) } });
}

export async function saveSections(tx: Transaction, owner: Owner, change: History["sections"]): Promise<void> {
  if (!change) return;
  const kept = change.replace ? [] : (await readSections(tx, owner.runId)).sections;
  const sections = asJson([...kept, ...change.sections]);
  await tx.splitBrief.upsert({
    where: { runId: owner.runId },
    create: { ...owner, sections },
    update: { sections },
    select: { runId: true },
  });
}

const asJson = (sections: Section[]): Prisma.InputJsonArray => sections.map(({ title, text }) => ({ title, text }));
