import { useQuery } from "@tanstack/react-query";
import { Activity } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { formatMoney, formatTime, formatTokens } from "@/app/_ui/format";
import { VerdictMark } from "@/app/_ui/marks";
import { Loaded } from "@/app/_ui/states";
import type { DecisionView, PhaseDetail, PhaseView } from "@/lib/contracts/run-records";
import { CLI_NAMES } from "@/lib/contracts/words";
import { isSession } from "../_activity/lanes";
import { Evidence } from "../_proof/evidence";
import { Disclosure } from "../_run/disclosure";
import { Facts } from "../_run/facts";
import { Output } from "../_run/output";
import { useRun } from "../_run/run-context";
import { runQueries } from "../_run/run-queries";
import { goTo } from "../_run/use-address";
import { checkName, VERDICT_NAMES } from "../_run/words";
import { decidedBy } from "./decision";
import { StreamLink } from "./stream-link";

const ITEM = { summaryClassName: "text-detail min-h-8 px-3", className: "rounded-card bg-surface border" };

export function PhaseDetails({ phase, decision }: { phase: PhaseView; decision?: DecisionView }): ReactNode {
  const runId = useRun().id;
  const detail = useQuery(runQueries.phase(runId, phase.id));
  return (
    <div className="space-y-2 px-4 pt-1 pb-3 @2xl:pl-10">
      <Facts
        facts={{
          Outcome: phase.summary,
          Why: decision && `${decidedBy(decision)}. ${decision.reason}`,
          Started: phase.startedAt && formatTime(phase.startedAt),
          Spent: phase.role && `${formatMoney(phase.usage.usd)}, ${formatTokens(phase.usage.tokens)} tokens`,
          ...Object.fromEntries(phase.repairs.map((repair, index) => [`Repair ${index + 1}`, repair])),
        }}
      />
      <Loaded query={detail}>{(data) => <Records {...data} />}</Loaded>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {isSession(phase) && (
          <Button size="small" icon={Activity} onClick={() => goTo({ tab: "activity", phase: phase.id })}>
            Read its activity
          </Button>
        )}
        {phase.model && <StreamLink runId={runId} phaseId={phase.id} />}
      </div>
    </div>
  );
}

function Records({ sessions, evidence }: PhaseDetail): ReactNode {
  return (
    <>
      {sessions.map(({ id, vendor, model, prompt, answer }, index) => {
        const about = `${CLI_NAMES[vendor]}, ${model}${sessions.length > 1 ? `, session ${index + 1}` : ""}`;
        return (
          <div key={id} className="space-y-2">
            <ExactText title="Exact prompt" about={about} text={prompt} />
            {answer !== null && <ExactText title="Exact answer" about={about} text={answer} />}
          </div>
        );
      })}
      {evidence.map((item) => (
        <Disclosure
          key={item.id}
          {...ITEM}
          summary={
            <>
              <VerdictMark verdict={item.verdict} size={14} label={VERDICT_NAMES[item.verdict]} />
              <span className="font-medium">{checkName(item)}</span>
              <span className="mono text-text-3 flex-1 truncate">{item.command}</span>
            </>
          }
        >
          <div className="border-t">
            <Evidence evidence={item} />
          </div>
        </Disclosure>
      ))}
    </>
  );
}

function ExactText({ title, about, text }: { title: string; about: string; text: string }): ReactNode {
  return (
    <Disclosure
      {...ITEM}
      summary={
        <>
          <span className="shrink-0 font-medium">{title}</span>
          <span className="text-text-3 flex-1 truncate">{about}</span>
        </>
      }
    >
      <Output bare className="max-h-96 border-t px-3 py-2">
        {text}
      </Output>
    </Disclosure>
  );
}
