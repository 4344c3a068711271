import type { Report, ReportedCriterion, ReportedFile, ReportedTest } from "@/lib/contracts/report";
import type { EvidenceView } from "@/lib/contracts/run-records";
import { newSuppressions } from "../checks/suppressions";
import { isTestPath } from "../checks/test-paths";
import { partsNotProven } from "../parts/report";
import { counted, shortCommit } from "../text";
import { checkName } from "./check-name";
import { reportCriterion } from "./criteria";
import type { ReportFacts } from "./facts";
import { reportReview } from "./review";

export function buildReport(facts: ReportFacts): Report {
  const { run, project, branch, startedBy, evidence, changes } = facts;
  const { id, title, status, baseCommit, headCommit: commit } = run;
  const criteria = facts.criteria.map((criterion) => reportCriterion(facts, criterion));
  const checks = latestOfEach(evidence.filter((item) => item.commit === commit && !item.criterionId));
  const files = changes.map(({ path, oldPath, status, additions, deletions, binary }) => {
    return { path, oldPath, status, additions, deletions, binary };
  });

  return {
    run: { id, title, project: project.name, status, demo: project.demo, branch, baseCommit, commit, startedBy },
    verified: status === "verified",
    headline: headlineOf(facts, criteria),
    brief: facts.brief,
    criteria,
    amendments: run.amendments,
    checks,
    files,
    tests: files.flatMap((file) => asTest(facts, file)),
    suppressions: newSuppressions(changes),
    allowedSecrets: run.agenda.allowedSecrets.flatMap((fingerprint) => facts.secretFindings.get(fingerprint) ?? []),
    inherited: checks
      .filter(({ standing }) => standing === "inherited")
      .map((check) => ({ evidence: check, failures: failuresOf(facts, check) })),
    flaky: latestOfEach(evidence.filter(({ flaky }) => flaky)),
    notProven: [...partsNotProven(run.manifest), ...notProven(facts, criteria, checks)],
    screenshots: screenshotsOf(evidence.findLast(({ kind }) => kind === "app")),
    review: reportReview(facts),
    cost: { ...facts.usage, budgetUsd: run.budgetUsd },
    time: timeOf(facts),
  };
}

function latestOfEach(evidence: EvidenceView[]): EvidenceView[] {
  return [...new Map(evidence.map((item) => [`${checkName(item)}\n${item.command}`, item])).values()];
}

function headlineOf({ run }: ReportFacts, criteria: ReportedCriterion[]): string {
  if (run.status === "unverified") return "Not verified: people accepted this run without full proof.";
  if (run.status === "cancelled") return "Not verified: this run was cancelled.";
  if (run.status !== "verified") return "Not verified: this run has not finished.";

  const confirmed = criteria.filter(({ outcome }) => outcome === "confirmed").length;
  const checked = criteria.length - confirmed;
  const parts = [
    checked > 0 && `${counted(checked, "criterion", "criteria")} passed the engine's checks`,
    confirmed > 0 && `a person confirmed ${counted(confirmed, "criterion", "criteria")}`,
  ];
  return `Verified at ${shortCommit(run.headCommit)}: ${parts.filter(Boolean).join(", and ")}.`;
}

/** A file that was allowed to change counts whatever it is called, and under its name on the base. */
function asTest({ run, tasks }: ReportFacts, file: ReportedFile): ReportedTest[] {
  const onBase = file.oldPath ?? file.path;
  const isAmong = (paths: string[]): boolean =>
    file.status !== "added" && paths.some((path) => path.replace(/^\.\//, "") === onBase);

  if (isAmong(tasks.flatMap(({ agreedTests }) => agreedTests))) return [{ ...file, agreed: "people" }];
  if (isAmong(run.agenda.approvedTests)) return [{ ...file, agreed: "plan" }];
  return isTestPath(file.path) || isTestPath(onBase) ? [{ ...file, agreed: null }] : [];
}

function failuresOf({ inheritedReports }: ReportFacts, { id }: EvidenceView): string[] {
  const report = inheritedReports.get(id);
  return [...(report?.tests?.failed ?? []), ...(report?.diagnostics ?? [])];
}

function notProven({ tasks }: ReportFacts, criteria: ReportedCriterion[], checks: EvidenceView[]): Report["notProven"] {
  const entry = (about: Report["notProven"][number]["about"], subject: string, reason: string) => {
    return { about, subject, reason };
  };
  return [
    ...criteria
      .filter(({ outcome }) => outcome === "failed" || outcome === "unproven")
      .map(({ id, text, statement }) => entry("criterion", `${id}: ${text}`, statement)),
    ...checks
      .filter(({ standing }) => standing !== "passes" && standing !== "inherited")
      .map((check) => entry("check", checkName(check), check.note ?? "It did not pass.")),
    ...tasks
      .filter(({ status }) => status !== "done")
      .map(({ id, title, status, skipReason }) =>
        entry(
          "task",
          `${id}: ${title}`,
          status === "skipped" ? `Skipped. ${skipReason ?? ""}`.trim() : "Not finished.",
        ),
      ),
  ];
}

function screenshotsOf(app: EvidenceView | undefined): Report["screenshots"] {
  return app?.screenshots.map((name, index) => ({ evidenceId: app.id, index, name, commit: app.commit })) ?? [];
}

function timeOf({ run, phases, startedAt, now }: ReportFacts): Report["time"] {
  const end = run.endedAt ?? now;
  const spans = phases
    .flatMap((phase) => (phase.startedAt === null ? [] : { from: phase.startedAt, to: phase.endedAt ?? end }))
    .toSorted((a, b) => a.from - b.from);

  // Phases overlap, and each moment counts once.
  let workingMs = 0;
  let countedTo = startedAt;
  for (const { from, to } of spans) {
    workingMs += Math.max(0, Math.min(to, end) - Math.max(from, countedTo));
    countedTo = Math.max(countedTo, to);
  }
  return {
    startedAt: new Date(startedAt).toISOString(),
    endedAt: run.endedAt === null ? null : new Date(run.endedAt).toISOString(),
    elapsedMs: end - startedAt,
    workingMs,
  };
}
