import clsx from "clsx";
import type { ReactNode } from "react";
import { VerdictMark } from "@/app/_ui/marks";
import type { EvidenceView } from "@/lib/contracts/run-records";
import type { CriterionView } from "@/lib/contracts/runs";
import { Disclosure } from "../_run/disclosure";
import { ShortId } from "../_run/short-names";
import { VERDICT_COLOURS } from "../_run/words";
import { type MetAt, proofLine, type Stop } from "./proof-line";
import { ProofLineDrawing, StopLabels } from "./proof-line-drawing";
import type { VerdictWords } from "./verdict-words";

const COLUMNS = "grid min-w-0 flex-1 items-center gap-x-4 gap-y-1 @2xl:grid-cols-[minmax(0,1fr)_auto_196px]";

export function ProofHeading({ title, stops }: { title: string; stops: Stop[] }): ReactNode {
  return (
    <div className="bg-sunken text-detail text-text-3 flex h-8 shrink-0 items-center border-b pr-[37px] pl-4">
      <div className={COLUMNS}>
        <h2>{title}</h2>
        <StopLabels stops={stops} className="@max-2xl:hidden" />
        <span className="@max-2xl:hidden">Verdict</span>
      </div>
    </div>
  );
}

interface ProofRowProps {
  id?: string;
  title: ReactNode;
  /** Its command, or what decides it instead. */
  check: ReactNode;
  verdict: CriterionView["verdict"];
  words: VerdictWords;
  stops: Stop[];
  /** This check's alone, oldest first. */
  evidence: EvidenceView[];
  metAt?: MetAt;
  openAtFirst?: boolean;
  children: ReactNode;
}

export function ProofRow(props: ProofRowProps): ReactNode {
  const { id, title, check, verdict, words, stops, evidence, metAt, openAtFirst, children } = props;
  const summary = (
    <span className={COLUMNS}>
      <span className="flex min-w-0 items-center gap-2.5">
        <VerdictMark verdict={verdict} size={17} />
        {id && <ShortId>{id}</ShortId>}
        <span className="ml-0.5 min-w-0">
          <span className="block font-medium wrap-anywhere">{title}</span>
          <span className="mono text-text-3 block truncate">{check}</span>
        </span>
      </span>
      <ProofLineDrawing points={proofLine(stops, evidence, metAt)} className="@max-2xl:hidden" />
      <span className="text-detail @max-2xl:flex @max-2xl:flex-wrap @max-2xl:gap-x-2 @max-2xl:pl-7">
        <span className={clsx("block font-medium", VERDICT_COLOURS[verdict])}>{words.headline}</span>
        <span className="text-text-3 block">{words.detail}</span>
      </span>
    </span>
  );
  return (
    <li className="border-b">
      <Disclosure
        summary={summary}
        openAtFirst={openAtFirst}
        className="data-open:bg-sunken"
        summaryClassName="hover:bg-sunken min-h-12 px-4 py-1.25"
      >
        <div className="space-y-2 px-4 pb-3 @2xl:pl-10.5">{children}</div>
      </Disclosure>
    </li>
  );
}
