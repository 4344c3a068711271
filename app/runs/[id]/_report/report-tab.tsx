import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { BriefText } from "@/app/_ui/brief/brief-text";
import { ButtonLink } from "@/app/_ui/button";
import { formatDuration, formatMoney, formatTokens } from "@/app/_ui/format";
import { Loaded } from "@/app/_ui/states";
import type { Report } from "@/lib/contracts/report";
import { Amendments } from "../_proof/amendments";
import { RunResult } from "../_proof/run-result";
import { Screenshots } from "../_proof/screenshots";
import { Facts } from "../_run/facts";
import { useRun } from "../_run/run-context";
import { runQueries } from "../_run/run-queries";
import { SectionHeading } from "../_run/section-heading";
import { Caveats } from "./caveats";
import { ReportedChecks, ReportedCriteria } from "./reported-evidence";
import { ReportedFiles } from "./reported-files";

export function ReportTab(): ReactNode {
  const query = useQuery(runQueries.report(useRun().id));
  return (
    <Loaded query={query}>
      {(report) => (
        <>
          <RunResult summary={report.headline} />
          <Downloads />
          <SectionHeading>What was asked</SectionHeading>
          <div
            role="group"
            aria-label="The brief"
            tabIndex={0}
            className="max-h-56 overflow-y-auto border-b px-4 py-3 -outline-offset-2"
          >
            <BriefText>{report.brief}</BriefText>
          </div>
          <ReportedCriteria criteria={report.criteria} />
          <Amendments amendments={report.amendments} />
          <Caveats report={report} />
          <ReportedChecks checks={report.checks} />
          <Screenshots screenshots={report.screenshots} />
          <ReportedFiles title="Tests added or changed" files={report.tests} />
          <ReportedFiles title="Files changed" files={report.files} />
          <Making {...report} />
        </>
      )}
    </Loaded>
  );
}

function Downloads(): ReactNode {
  const { id } = useRun();
  const downloads = [
    { name: "Markdown", href: api.reportUrl(id, "markdown"), download: "report.md" },
    { name: "JSON", href: api.reportUrl(id, "json"), download: "report.json" },
    { name: "Archive", href: api.reportDownloadUrl(id), download: "report.zip" },
  ];
  return (
    <div role="group" aria-label="Downloads" className="flex flex-wrap items-center gap-2 border-b px-4 py-2.5">
      {downloads.map(({ name, ...link }) => (
        <ButtonLink key={name} size="small" icon={Download} prefetch={false} {...link}>
          {name}
        </ButtonLink>
      ))}
      <p className="text-detail text-text-3 flex-1 basis-64">
        The archive holds the checks, and a script that runs them on a plain clone.
      </p>
    </div>
  );
}

function Making({ run, cost, time, review }: Report): ReactNode {
  const note = run.demo ? ", not billed" : cost.estimated ? ", estimated" : "";
  return (
    <>
      <SectionHeading>Cost, time and review</SectionHeading>
      <Facts
        className="px-4 py-3"
        facts={{
          Cost: `${formatMoney(cost.usd)} of ${formatMoney(cost.budgetUsd)}${note}`,
          Tokens: formatTokens(cost.tokens),
          Time: `${formatDuration(time.elapsedMs)}, of which ${formatDuration(time.workingMs)} at work`,
          Review: review.statement,
          "Started by": run.startedBy,
        }}
      />
    </>
  );
}
