import { Check, Minus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Segmented } from "@/app/_ui/segmented";
import type { EvidenceView } from "@/lib/contracts/run-records";
import { shortCommit } from "@/lib/core/text";
import { Output } from "../_run/output";
import { VERDICT_COLOURS, VERDICT_NAMES } from "../_run/words";
import { Evidence, FullOutput } from "./evidence";
import type { Exhibits as ExhibitsOfCheck } from "./proof-line";

type Moment = keyof ExhibitsOfCheck;

const MOMENTS: Moment[] = ["before", "stopped", "latest"];
const ICONS = { pass: Check, fail: X, inconclusive: Minus };

/** One check's evidence, with a switch between the moments at which it ran. */
export function Exhibits(props: { command: string; exhibits: ExhibitsOfCheck; tools?: ReactNode }): ReactNode {
  const { command, exhibits, tools } = props;
  const [chosen, setChosen] = useState<Moment>();
  const options = MOMENTS.flatMap((value) => {
    const evidence = exhibits[value];
    return evidence ? [{ value, evidence, label: <MomentLabel moment={value} evidence={evidence} /> }] : [];
  });
  const shown = options.find(({ value }) => value === chosen) ?? options.at(-1);

  return (
    <div className="rounded-card bg-surface border">
      <div className="flex flex-wrap items-center justify-between gap-1 border-b p-1.5">
        {shown ? (
          <Segmented
            label="When it ran"
            value={shown.value}
            onChange={setChosen}
            options={options}
            className="flex-wrap"
          />
        ) : (
          <p className="text-detail text-text-3 px-2">This check has not run yet.</p>
        )}
        <div className="flex">
          {tools}
          {shown && <FullOutput evidence={shown.evidence} />}
        </div>
      </div>
      {shown ? (
        <Evidence evidence={shown.evidence} />
      ) : (
        <Output bare className="px-3.5 py-2.5">{`$ ${command}`}</Output>
      )}
    </div>
  );
}

function MomentLabel({ moment, evidence }: { moment: Moment; evidence: EvidenceView }): ReactNode {
  const Icon = ICONS[evidence.verdict];
  const labels: Record<Moment, string> = {
    before: "Before any work",
    stopped: evidence.taskId ? `Stopped ${evidence.taskId}` : "Stopped the merge",
    latest: `At ${shortCommit(evidence.commit)}`,
  };
  return (
    <>
      <Icon
        size={12}
        role="img"
        aria-label={VERDICT_NAMES[evidence.verdict]}
        className={VERDICT_COLOURS[evidence.verdict]}
      />
      {labels[moment]}
    </>
  );
}
