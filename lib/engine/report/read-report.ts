import type { Report } from "@/lib/contracts/report";
import type { CheckReport } from "@/lib/core/phase";
import { buildReport } from "@/lib/core/report/build-report";
import type { ReportFacts } from "@/lib/core/report/facts";
import { changedFiles } from "@/lib/git/diffs";
import { repositoryOf } from "@/lib/git/repository";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { loadRun } from "../store/load-state";
import { toPhase } from "../store/rows";
import { runUsage } from "../usage";
import { readFamilyEvidence } from "./family-evidence";
import { withPartFacts } from "./report-of-parts";
import { readSecretFindings } from "./secret-findings";

export async function readReport(orgId: string, runId: string): Promise<Report> {
  const { projectId, ...facts } = await inOrganisation(orgId, async (tx) =>
    withPartFacts(await readFacts(tx, runId), (id) => readFacts(tx, id)),
  );
  const changes = await changedFiles(repositoryOf(orgId, projectId), facts.run.baseCommit, facts.run.headCommit);
  return buildReport({ ...facts, changes });
}

async function readFacts(
  tx: Transaction,
  runId: string,
): Promise<Omit<ReportFacts, "changes"> & { projectId: string }> {
  const { state, row } = await loadRun(tx, runId);
  const { brief } = await tx.run.findUniqueOrThrow({ where: { id: runId }, select: { brief: true } });
  const phases = await tx.phase.findMany({ where: { runId } });
  const inherited = await tx.evidence.findMany({
    where: { runId, commit: row.headCommit, standing: "inherited" },
    select: { id: true, report: true },
  });
  return {
    ...state,
    projectId: row.projectId,
    project: row.project,
    brief,
    branch: row.branch,
    startedBy: row.startedByName,
    startedAt: row.createdAt.getTime(),
    now: Date.now(),
    evidence: await readFamilyEvidence(tx, runId),
    inheritedReports: new Map(inherited.map(({ id, report }) => [id, report as CheckReport | null])),
    mergedAttempts: await tx.attempt.findMany({
      where: { runId, status: "merged" },
      select: { id: true, taskKey: true },
    }),
    phases: phases.map((phase) => ({ ...toPhase(phase), startedAt: phase.startedAt?.getTime() ?? null })),
    secretFindings: await readSecretFindings(tx, runId),
    usage: (await runUsage(tx, [runId])).get(runId) ?? { usd: 0, tokens: 0, estimated: false },
  };
}
