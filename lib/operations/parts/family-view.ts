import type { FamilyView, ManifestView, ParentView } from "@/lib/contracts/parts";
import type { Manifest, Parent } from "@/lib/core/parts/family";
import { blockersOf } from "@/lib/core/parts/manifest";
import type { Run } from "@/lib/core/state";
import { runUsage } from "@/lib/engine/usage";
import type { Transaction } from "@/lib/platform/database/transactions";

export async function readFamilyView(tx: Transaction, { splitMode, manifest, parent }: Run): Promise<FamilyView> {
  return {
    splitMode,
    manifest: manifest && (await manifestView(tx, manifest)),
    parent: parent && (await parentView(tx, parent)),
  };
}

async function manifestView(tx: Transaction, manifest: Manifest): Promise<ManifestView> {
  const { origin, notice, context, approvers } = manifest;
  const usage = await runUsage(
    tx,
    manifest.parts.flatMap(({ runId }) => runId ?? []),
  );
  const blockers = blockersOf(manifest);
  const parts = manifest.parts.map(
    ({ number, title, sections, dependsOn, status, runId, progress, summary, commit }) => {
      const { tokens = 0, usd = 0 } = usage.get(runId ?? "") ?? {};
      const heldBackBy = blockers.get(number) ?? [];
      return {
        number,
        title,
        sections,
        dependsOn,
        status,
        heldBackBy,
        runId,
        progress,
        summary,
        commit,
        usage: { tokens, usd },
      };
    },
  );
  return { origin, notice, context, approvers, parts };
}

async function parentView(tx: Transaction, { runId: id, part, inherited }: Parent): Promise<ParentView> {
  const [row] = await tx.$queryRaw<{ title: string; parts: number }[]>`
    SELECT title, jsonb_array_length(manifest -> 'parts') AS parts FROM "Run" WHERE id = ${id}`;
  if (!row) throw new Error(`The parent ${id} is gone.`);
  const usage = (await runUsage(tx, [id])).get(id) ?? { tokens: 0, usd: 0, estimated: false };
  return { id, ...row, part, inherited: inherited.length, usage };
}
