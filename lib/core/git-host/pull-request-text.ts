import type { Report } from "@/lib/contracts/report";
import { ENDED_STATUSES } from "@/lib/contracts/words";
import { reportAsMarkdown } from "../report/markdown";
import { blocks, list, plain, section } from "../report/markdown-parts";
import { counted, oneLine, shorten } from "../text";
import { inertMarkdown, inertText } from "./inert";

/** GitHub takes 65,536 characters. Counted in bytes, this fits however a host counts. */
export const MAX_BODY_BYTES = 60_000;
const NOT_PROVEN_BYTES = 35_000;
const CRITERIA_BYTES = 15_000;
const MAX_ITEM_LENGTH = 300;
const MAX_TITLE_LENGTH = 200;
/** GitHub refuses a longer one. */
const MAX_STATUS_LENGTH = 140;

export interface PullRequestText {
  title: string;
  body: string;
}

export interface CommitStatus {
  state: "success" | "failure" | "pending";
  context: string;
  description: string;
  target_url: string;
}

const bytesOf = (text: string): number => new TextEncoder().encode(text).length;

/** `issue` is the number of the one that the run came from. Only a verified run closes it. */
export function pullRequestText(report: Report, reportUrl: string, issue: number | null): PullRequestText {
  const lead = blocks(
    issue !== null && `${report.verified ? "Closes" : "Work on"} #${issue}.`,
    `[The whole report, with its evidence](${reportUrl})`,
  );
  const whole = blocks(lead, inertMarkdown(reportAsMarkdown(report)));
  return {
    title: inertText(oneLine(report.run.title, MAX_TITLE_LENGTH)),
    body: bytesOf(whole) <= MAX_BODY_BYTES ? whole : blocks(lead, summaryOf(report)),
  };
}

export function commitStatusOf({ run, verified, headline }: Report, reportUrl: string): CommitStatus {
  return {
    state: verified ? "success" : ENDED_STATUSES.includes(run.status) ? "failure" : "pending",
    context: "proofline",
    description: shorten(headline, MAX_STATUS_LENGTH),
    target_url: reportUrl,
  };
}

function summaryOf({ run, headline, notProven, criteria, files, tests, ...caveats }: Report): string {
  const gaps = notProven.map(({ subject, reason }) => `${shorten(subject, MAX_ITEM_LENGTH / 2)} — ${reason}`);
  const outcomes = criteria.map(({ id, outcome, text }) => `${id}, ${outcome}: ${text}`);
  const counts = Object.entries({
    "Files changed": files,
    "Tests added or changed": tests,
    "Checks changed after locking": caveats.amendments,
    "Inherited failures": caveats.inherited,
    "Flaky checks": caveats.flaky,
    "New suppression comments": caveats.suppressions,
    "Findings of secrets that people allowed": caveats.allowedSecrets,
  }).flatMap(([what, { length }]) => (length > 0 ? `${what}: ${length}` : []));

  return blocks(
    `# ${inertText(plain(oneLine(run.title, MAX_TITLE_LENGTH)))}`,
    `**${plain(headline)}**`,
    `The report on ${run.commit} is too long for a pull request, so this is its summary.`,
    section("Not proven", listWithin(gaps, NOT_PROVEN_BYTES) || "Nothing."),
    section("Criteria", listWithin(outcomes, CRITERIA_BYTES)),
    section("Also in the report", list(counts)),
  );
}

/** As many as fit, and the number of the others. */
function listWithin(items: string[], bytes: number): string {
  const kept: string[] = [];
  for (const item of items) {
    const line = inertText(list([shorten(item, MAX_ITEM_LENGTH)]));
    bytes -= bytesOf(line) + 1;
    if (bytes < 0) return blocks(kept.join("\n"), `And ${counted(items.length - kept.length, "other")}.`);
    kept.push(line);
  }
  return kept.join("\n");
}
