import type { Split, SplitMode } from "@/lib/contracts/briefs";
import type { FixedPipeline } from "@/lib/contracts/pipelines";
import type { VendorChoice } from "@/lib/contracts/runs";
import type { Autonomy, Workflow } from "@/lib/contracts/words";
import { newRun } from "@/lib/core/new-run";
import { fromSplit } from "@/lib/core/parts/from-split";
import type { Person } from "@/lib/core/state";
import { shorten } from "@/lib/core/text";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { carryOutOrders, decideAndSave } from "./apply-input";
import { saveSplitBrief } from "./parts/split-brief";
import { insertRun } from "./store/insert-run";
import { lockRun } from "./store/load-state";

/** In characters. A split brief is kept beside its run, which holds only this much of it. */
const OPENING_LENGTH = 10_000;

export interface RunToCreate {
  id: string;
  projectId: string;
  projectType: string;
  title: string;
  brief: string;
  /** Null: the brief stays in one piece. */
  split?: Split | null;
  splitMode?: SplitMode;
  /** What was lost or guessed in reading the brief. Whoever uses the API has seen no preview. */
  warnings?: string[];
  branch: string;
  baseBranch?: string | null;
  baseCommit: string;
  by: Person;
  autonomy: Autonomy;
  workflow: Workflow;
  pipeline?: FixedPipeline;
  budget: { usd: number; tokens: number | null };
  vendors: VendorChoice;
  checkTimeoutSeconds: number;
}

/** `alongside` writes what must exist together with the run, or throws so that neither does. */
export async function createRun(
  orgId: string,
  run: RunToCreate,
  alongside?: (tx: Transaction, runId: string) => Promise<void>,
): Promise<void> {
  const { projectId, projectType, brief, split, splitMode, warnings, ...rest } = run;
  const { branch, baseBranch = null, by, budget, checkTimeoutSeconds, ...choices } = rest;
  const { id } = choices;
  const parts = split && { ...fromSplit(split), context: split.context };
  const core = {
    ...newRun({ ...choices, budgetUsd: budget.usd, budgetTokens: budget.tokens }),
    splitMode: splitMode ?? "auto",
    manifest: parts?.manifest ?? null,
  };
  const about = {
    orgId,
    projectId,
    projectType,
    parentId: null,
    brief: parts ? shorten(brief, OPENING_LENGTH) : brief,
    branch,
    baseBranch,
    checkTimeoutSeconds,
    startedById: by.id,
    startedByName: by.name,
  };

  const transition = await inOrganisation(orgId, async (tx) => {
    await insertRun(tx, core, about);
    await alongside?.(tx, id);
    if (parts)
      await saveSplitBrief(tx, { orgId, runId: id }, { text: brief, context: parts.context, sections: parts.sections });
    return decideAndSave(tx, id, { type: "run.start", warnings }, await lockRun(tx, id));
  });
  await carryOutOrders(orgId, id, transition);
}
