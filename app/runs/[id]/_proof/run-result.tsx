import { FileText, GitMerge } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { CopyBlock } from "@/app/_ui/copy-button";
import { StatusMark } from "@/app/_ui/status-pill";
import { TryItButton } from "@/app/_ui/try-it-button";
import type { RunView } from "@/lib/contracts/runs";
import { counted, listed, shortCommit } from "@/lib/core/text";
import { PullRequest } from "../_report/pull-request";
import { MergeStatus, useMayMerge } from "../_review/merge";
import { openReview } from "../_review/review-screen";
import { useRun } from "../_run/run-context";
import { goTo } from "../_run/use-address";

/** `summary` is the report's own sentence. Elsewhere the result leads to the report. */
export function RunResult({ summary }: { summary?: string }): ReactNode {
  const run = useRun();
  const { delivery } = run;
  const changed = run.headCommit !== run.baseCommit;
  const mayMerge = useMayMerge(run);
  const branch = delivery?.status === "merged" && !run.baseBranch ? "" : `--branch ${run.branch} `;

  return (
    <div role="group" aria-label="Result" className="space-y-3 border-b p-4">
      <div className="flex flex-wrap items-start gap-x-2.5 gap-y-2">
        <StatusMark status={run.status} size={24} />
        <div className="min-w-0 flex-1 basis-56">
          <h2 className="text-figure font-semibold">{summary ? "The report" : headline(run)}</h2>
          <p className="text-text-2">{summary ?? whatIsProven(run)}</p>
        </div>
        {changed && <TryItButton orgId={run.orgId} projectId={run.project.id} commit={run.headCommit} />}
        {!summary && (
          <Button icon={FileText} onClick={() => goTo({ tab: "report" })}>
            Read the report
          </Button>
        )}
        {delivery?.status === "waiting" && (
          <Button variant="primary" onClick={() => openReview(run)}>
            Open the checkpoint
          </Button>
        )}
        {mayMerge && (
          <Button variant="primary" icon={GitMerge} onClick={() => openReview(run)}>
            Review and merge
          </Button>
        )}
      </div>
      <MergeStatus />
      <PullRequest />
      {changed && (
        <div>
          <CopyBlock text={`git clone ${branch}${run.project.cloneUrl}`} label="Copy the clone command" />
          <p className="text-detail text-text-3 mt-1.5">
            When git asks for a password, give it a{" "}
            <Link href="/account/tokens" className="link underline">
              personal token
            </Link>
            .
          </p>
        </div>
      )}
    </div>
  );
}

function headline({ status, headCommit }: RunView): string {
  if (status === "cancelled") return "This run was cancelled";
  return `${status === "verified" ? "Verified" : "Accepted without full proof"} at ${shortCommit(headCommit)}`;
}

function whatIsProven({ status, criteria, headCommit, manifest }: RunView): string {
  const unproven = criteria.filter(({ verdict, commit }) => verdict !== "pass" || commit !== headCommit);
  if (unproven.length > 0) return `Not proven on this commit: ${listed(unproven.map(({ id }) => id))}.`;
  if (status === "cancelled") return "It ended before it was verified.";
  if (status !== "verified") return manifest ? "Not every part was verified." : "The final verification did not pass.";

  if (criteria.every(({ decidedBy }) => decidedBy === "project_checks")) {
    return "The engine proved only that the project’s own checks find no new failure on this commit.";
  }

  const confirmed = criteria.filter(({ confirmedBy }) => confirmedBy).map(({ id }) => id);
  const checked = counted(criteria.length - confirmed.length, "criterion", "criteria");
  const byPeople = confirmed.length > 0 ? `A person confirmed ${listed(confirmed)}.` : "";
  if (confirmed.length === criteria.length) return byPeople;
  return `The engine proved ${checked} on this commit, by running the checks itself. ${byPeople}`.trim();
}
