import { MAX_SUB_BRIEF_LENGTH } from "@/lib/contracts/answers/parts";
import type { SectionView } from "@/lib/contracts/parts";
import { shorten } from "@/lib/core/text";
import { readSections } from "@/lib/engine/parts/split-brief";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

/** What a parent's parts are made of. Any other run has none. */
export async function listSections(actor: Actor, runId: string): Promise<SectionView[]> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const { sections } = await inOrganisation(orgId, (tx) => readSections(tx, runId));
  return sections.map(({ title, text }, index) => ({
    number: index + 1,
    title,
    text: shorten(text, MAX_SUB_BRIEF_LENGTH),
    length: text.length,
  }));
}
