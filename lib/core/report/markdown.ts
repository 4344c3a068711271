import type { Amendment } from "@/lib/contracts/intake";
import type { Report, ReportedCriterion, ReportedFile } from "@/lib/contracts/report";
import type { EvidenceView } from "@/lib/contracts/run-records";
import type { Standing } from "@/lib/contracts/words";
import { fenced, listed, shortCommit } from "../text";
import { checkName } from "./check-name";
import { blocks, list, plain, section, table } from "./markdown-parts";

const STANDINGS: Record<Standing, string> = {
  passes: "passes",
  blocks: "does not pass",
  inherited: "fails only as the base does",
  not_proven: "not proven",
  cannot_run: "cannot run",
  fails_on_head: "fails, where it once passed",
};
const OPINIONS = { pass: "met", fail: "not met", inconclusive: "cannot tell" };
const AGREEMENTS = { plan: "named in the plan", people: "people agreed" };

export function reportAsMarkdown(report: Report): string {
  const { run, notProven, checks, inherited, flaky, files, tests, suppressions, allowedSecrets, screenshots } = report;
  const text = blocks(
    `# ${plain(run.title)}`,
    `**${plain(report.headline)}**`,
    run.demo && "This is the demo: the model's replies were scripted and nothing was billed. The checks really ran.",
    list([
      `Project: ${run.project}`,
      `Branch: ${run.branch}`,
      `Commit: ${run.commit}`,
      `Base: ${run.baseCommit}`,
      `Started by: ${run.startedBy}`,
    ]),
    section("Brief", fenced(report.brief, "text")),
    section("Criteria", blocks(...report.criteria.map(criterionPart)) || "There are none yet."),
    section("Not proven", list(notProven.map(({ subject, reason }) => `${subject} — ${reason}`))),
    section("Checks changed after locking", list(report.amendments.map(describeAmendment))),
    section(
      "The project's checks",
      table(["Check", "Command", "Result", "Time"], checks.map(checkRow)) || "None has run on this commit.",
    ),
    section("Inherited failures", blocks(...inherited.map(inheritedPart))),
    section(
      "Flaky checks",
      list(flaky.map((check) => `${checkName(check)} failed, then passed, at ${shortCommit(check.commit)}`)),
    ),
    section("Files changed", table(["File", "Change", "Lines"], files.map(fileRow)) || "None."),
    section(
      "Tests added or changed",
      table(
        ["File", "Change", "Lines", "Agreed"],
        tests.map((test) => [...fileRow(test), test.agreed ? AGREEMENTS[test.agreed] : ""]),
      ) || "None.",
    ),
    section(
      "New suppression comments",
      list(suppressions.map(({ path, line, text }) => `${path}, line ${line}: ${text}`)),
    ),
    section(
      "Findings of secrets that people allowed",
      list(allowedSecrets.map(({ path, line, rule }) => `${path}, line ${line} (${rule})`)),
    ),
    section(
      "Screenshots",
      list(screenshots.map((shot) => `${screenshotPath(shot)} in the download, at ${shortCommit(shot.commit)}`)),
    ),
    section("Review", plain(report.review.statement)),
    section("Cost and time", costAndTime(report)),
  );
  return `${text}\n`;
}

export function screenshotPath({ name }: { name: string }): string {
  return `screenshots/${name}.png`;
}

function criterionPart(criterion: ReportedCriterion): string {
  const { id, kind, text, statement, command, target, before, after, assessment, amended } = criterion;
  const row = (when: string, evidence: EvidenceView | null): string[][] => {
    if (!evidence) return [];
    const { commit, verdict, value, exitCode, durationMs } = evidence;
    const result = value === null ? verdict : `${verdict}: ${value} ${target?.unit ?? ""}`;
    return [[when, shortCommit(commit), result, String(exitCode ?? "stopped"), duration(durationMs)]];
  };
  return blocks(
    `### ${plain(`${id} (${kind}): ${text}`)}`,
    plain(statement),
    amended && "Its check was changed after it was locked.",
    command && fenced(command, "sh"),
    target && plain(`Target: ${target.op === "<=" ? "at most" : "at least"} ${target.value} ${target.unit}`),
    table(["When", "Commit", "Verdict", "Exit code", "Time"], [...row("Before", before), ...row("After", after)]),
    assessment &&
      plain(
        `The opinion of the verifier, a model, at ${shortCommit(assessment.commit)}: ${OPINIONS[assessment.verdict]}. ${assessment.finding}`,
      ),
  );
}

function describeAmendment({ criteria, files, approvedBy, reason }: Amendment): string {
  return `${listed([...criteria, ...files])}, approved by ${approvedBy}: ${reason}`;
}

function checkRow(check: EvidenceView): string[] {
  const result = [STANDINGS[check.standing], check.standing !== "inherited" && check.note].filter(Boolean).join(": ");
  return [checkName(check), check.command, result, duration(check.durationMs)];
}

function inheritedPart({ evidence, failures }: Report["inherited"][number]): string {
  return blocks(`### ${plain(checkName(evidence))}`, list(failures) || "Its output does not name the failures.");
}

function fileRow({ path, oldPath, status, additions, deletions, binary }: ReportedFile): string[] {
  return [path, oldPath ? `renamed from ${oldPath}` : status, binary ? "binary" : `${additions} in, ${deletions} out`];
}

function costAndTime({ cost, time }: Report): string {
  const spent = `${cost.estimated ? "About " : ""}$${cost.usd.toFixed(2)} of a budget of $${cost.budgetUsd.toFixed(2)}`;
  return list([
    `${spent}, for ${cost.tokens.toLocaleString("en")} tokens`,
    `${duration(time.elapsedMs)} from ${time.startedAt}, of which ${duration(time.workingMs)} at work`,
  ]);
}

function duration(ms: number): string {
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  const minutes = Math.round(ms / 60_000);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
