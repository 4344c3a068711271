import { useQuery } from "@tanstack/react-query";
import { Maximize2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { formatDuration, formatTime } from "@/app/_ui/format";
import { Markdown } from "@/app/_ui/markdown";
import { Loaded } from "@/app/_ui/states";
import type { EvidenceView } from "@/lib/contracts/run-records";
import { Facts } from "../_run/facts";
import { Output } from "../_run/output";
import { useRun } from "../_run/run-context";
import { runQueries } from "../_run/run-queries";
import { Commit } from "../_run/short-names";
import { checkName, targetWords, VERDICT_COLOURS, VERDICT_NAMES } from "../_run/words";
import { FailureFiles } from "./failure-files";
import { TestResults } from "./test-results";
import { STANDING_NAMES } from "./verdict-words";

export function Evidence({ evidence }: { evidence: EvidenceView }): ReactNode {
  const { verdict, exitCode, durationMs, commit, value, at, standing, note, flaky } = evidence;
  const run = useRun();
  const report = useQuery(runQueries.evidence(run.id, evidence.id)).data?.report;
  const target = run.criteria.find(({ id }) => id === evidence.criterionId)?.target;
  return (
    <div className="grid grid-cols-1 @xl:grid-cols-[minmax(0,1fr)_228px]">
      {note && <Markdown className="text-detail text-text-2 col-span-full border-b px-3.5 py-2">{note}</Markdown>}
      <Transcript bare evidence={evidence} className="max-h-56 px-3.5 py-2.5 leading-5.5" />
      <Facts
        className="px-3.5 py-2.5 @max-xl:border-t @xl:border-l"
        facts={{
          Verdict: <span className={VERDICT_COLOURS[verdict]}>{VERDICT_NAMES[verdict]}</span>,
          Standing: standing !== "passes" && standing !== "blocks" && STANDING_NAMES[standing],
          Flaky: flaky && "It failed, then passed when run once more",
          Measured: value !== null && `${value} ${target?.unit ?? ""}`,
          Target: target && targetWords(target),
          "Exit code":
            exitCode === null ? (
              `None: it was ${report?.leftOut ? "not run" : "stopped"}`
            ) : (
              <span className="mono">{exitCode}</span>
            ),
          Duration: formatDuration(durationMs),
          Commit: <Commit>{commit}</Commit>,
          "Run by": `The engine, at ${formatTime(at)}`,
          "Ran in": "A fresh checkout",
          Toolchains: Object.entries(evidence.toolchains)
            .map((entry) => entry.join(" "))
            .join(", "),
        }}
      />
      {report && <TestResults {...report} />}
      <FailureFiles evidence={evidence} />
    </div>
  );
}

export function FullOutput({ evidence }: { evidence: EvidenceView }): ReactNode {
  return (
    <Dialog
      wide
      title={`Output of ${checkName(evidence)}`}
      trigger={
        <Button variant="quiet" size="small" icon={Maximize2}>
          Full output
        </Button>
      }
    >
      <Transcript evidence={evidence} />
    </Dialog>
  );
}

function Transcript({ evidence, ...look }: { evidence: EvidenceView; bare?: boolean; className?: string }): ReactNode {
  const detail = useQuery(runQueries.evidence(useRun().id, evidence.id));
  return (
    <Loaded query={detail}>
      {({ command, output }) => <Output {...look}>{`$ ${command}\n${output || "(It printed nothing.)"}`}</Output>}
    </Loaded>
  );
}
