import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { VerdictMark } from "@/app/_ui/marks";
import { Panel, PanelHeader } from "@/app/_ui/panel";
import { Loaded } from "@/app/_ui/states";
import type { EvidenceView } from "@/lib/contracts/run-records";
import { Evidence } from "../_proof/evidence";
import { Disclosure } from "../_run/disclosure";
import { useRun } from "../_run/run-context";
import { runQueries } from "../_run/run-queries";
import { Commit, ShortId } from "../_run/short-names";
import { checkName, VERDICT_NAMES } from "../_run/words";

const ROW = "min-h-7 px-4 py-1";

/** What the engine's checks said about the very commit under review. */
export function ReviewEvidence({ commit }: { commit: string }): ReactNode {
  const proof = useQuery(runQueries.proof(useRun().id));
  return (
    <Panel aria-label="Evidence" className="@container shrink-0 grow">
      <PanelHeader title="Evidence">
        <span>
          At <Commit>{commit}</Commit>
        </span>
      </PanelHeader>
      <Loaded query={proof}>
        {({ evidence }) => <Results evidence={evidence.filter((one) => one.commit === commit)} />}
      </Loaded>
    </Panel>
  );
}

function Results({ evidence }: { evidence: EvidenceView[] }): ReactNode {
  const { criteria } = useRun();
  const gate = evidence.filter(({ criterionId }) => criterionId === null);
  const latest = [...new Map(gate.map((one) => [`${one.directory} ${one.command}`, one])).values()];
  if (criteria.length + latest.length === 0) return <p className="text-text-3 p-4">No check has run on this commit.</p>;
  return (
    <div className="divide-y *:py-2 *:empty:hidden">
      <div>
        {criteria.map(({ id, text }) => (
          <Result key={id} evidence={evidence.findLast(({ criterionId }) => criterionId === id)}>
            <ShortId>{id}</ShortId>
            <span className="min-w-0 flex-1 wrap-anywhere">{text}</span>
          </Result>
        ))}
      </div>
      {latest.length > 0 && (
        <div>
          <h3 className="text-detail text-text-3 px-4 py-1">The gate, on this exact commit</h3>
          {latest.map((one) => (
            <Result key={one.id} evidence={one}>
              <span className="flex-1">{checkName(one)}</span>
              <span className="mono text-text-3 min-w-0 truncate">{one.command}</span>
            </Result>
          ))}
        </div>
      )}
    </div>
  );
}

function Result({ evidence, children }: { evidence?: EvidenceView; children: ReactNode }): ReactNode {
  if (!evidence) {
    return (
      <div className={`flex items-center gap-2 ${ROW}`}>
        <VerdictMark verdict="pending" size={15} />
        {children}
        <span className="text-detail text-text-3 shrink-0">Not run</span>
      </div>
    );
  }
  return (
    <Disclosure
      summaryClassName={`hover:bg-sunken ${ROW}`}
      summary={
        <>
          <VerdictMark verdict={evidence.verdict} size={15} label={VERDICT_NAMES[evidence.verdict]} />
          {children}
        </>
      }
    >
      <div className="rounded-card bg-sunken mx-4 mt-1 mb-2 border">
        <Evidence evidence={evidence} />
      </div>
    </Disclosure>
  );
}
