import { useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import type { ReactNode } from "react";
import { Empty, Loaded } from "@/app/_ui/states";
import type { HistoryView } from "@/lib/contracts/run-records";
import { useRun } from "../_run/run-context";
import { runQueries } from "../_run/run-queries";
import { DecisionRow } from "./decision";
import { historyEntries } from "./history-entries";
import { PhaseHeading, PhaseRow } from "./phase-row";
import { Timeline } from "./timeline";

export function HistoryTab(): ReactNode {
  const history = useQuery(runQueries.history(useRun().id));
  return <Loaded query={history}>{(data) => <Entries history={data} />}</Loaded>;
}

function Entries({ history }: { history: HistoryView }): ReactNode {
  const entries = historyEntries(history);
  if (entries.length === 0) {
    return (
      <Empty icon={History} title="Nothing has happened yet" className="h-full">
        Each phase is listed here, with who decided on it and why.
      </Empty>
    );
  }
  return (
    <>
      <Timeline phases={history.phases} />
      <PhaseHeading />
      <ol aria-label="Phases and decisions">
        {entries.map(({ key, phase, decision }) => (
          <li key={key} className="border-b">
            {phase ? <PhaseRow phase={phase} decision={decision} /> : <DecisionRow decision={decision} />}
          </li>
        ))}
      </ol>
    </>
  );
}
