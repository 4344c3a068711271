import clsx from "clsx";
import type { ReactNode } from "react";
import { Meter } from "@/app/_ui/meter";
import { VerdictMark } from "@/app/_ui/marks";
import { Panel, PanelHeader } from "@/app/_ui/panel";
import { Tag } from "@/app/_ui/tag";

const STOPS = ["Before", "T1", "T2", "T3", "T4"];
const STOP_WIDTH = 40;

/** `passesFrom` is the first of the stops at which its check passed. */
const CRITERIA = [
  { text: "Links survive a restart", command: "sh /checks/restart.sh", passesFrom: 1 },
  { text: "A short link redirects to its target", command: "node --test /checks/redirect.mjs", passesFrom: 2 },
  { text: "An alias that is taken returns 409", command: "node --test /checks/alias.mjs", passesFrom: 3 },
  { text: "An expired link returns 410", command: "node --test /checks/expiry.mjs", passesFrom: null },
].map((criterion) => ({ ...criterion, verdict: criterion.passesFrom ? ("pass" as const) : ("fail" as const) }));

const COLUMNS = "grid items-center gap-x-8 px-4 sm:grid-cols-[1fr_200px] md:grid-cols-[1fr_200px_250px]";

export function ExampleProof(): ReactNode {
  const verdicts = CRITERIA.map(({ verdict }) => verdict);
  return (
    <Panel>
      <PanelHeader title="A URL shortener" detail={<Tag>An example</Tag>}>
        <Meter verdicts={verdicts} className="w-24 max-sm:hidden" />
        {verdicts.filter((verdict) => verdict === "pass").length} of {verdicts.length} proven
      </PanelHeader>
      <div aria-hidden className={clsx(COLUMNS, "bg-sunken text-detail text-text-3 h-8 border-b max-sm:hidden")}>
        Criterion and its check
        <span className="text-tag grid grid-cols-5 text-center">
          {STOPS.map((stop) => (
            <span key={stop}>{stop}</span>
          ))}
        </span>
        <span className="max-md:hidden">Verdict</span>
      </div>
      <ul className="divide-y">
        {CRITERIA.map(({ text, command, passesFrom, verdict }) => (
          <li key={text} className={clsx(COLUMNS, "gap-y-1 py-2.5")}>
            <div className="flex items-center gap-3">
              <VerdictMark verdict={verdict} label={passesFrom ? "Proven" : "Failed"} />
              <div>
                <p className="font-medium">{text}</p>
                <p className="mono text-text-3">{command}</p>
              </div>
            </div>
            <Line passesFrom={passesFrom} />
            <div className="text-detail max-md:hidden">
              <p className={clsx("font-medium", passesFrom ? "text-proven" : "text-failed")}>
                {passesFrom ? "Proven" : "Failed: expected 410, got 302"}
              </p>
              <p className="text-text-3">
                {passesFrom ? "Failed before, passes now" : "The agent said “done”. It is trying again."}
              </p>
            </div>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

const centre = (stop: number) => (stop + 0.5) * STOP_WIDTH;
const cross = (stop: number) => `M${centre(stop) - 3} 5l6 6m0-6-6 6`;

function Line({ passesFrom }: { passesFrom: number | null }): ReactNode {
  const head = STOPS.length - 1;
  return (
    <svg aria-hidden width={STOPS.length * STOP_WIDTH} height="16" strokeWidth="1.6" className="max-sm:ml-3">
      <path d={`M${centre(0) + 7} 8H${centre(head) - 7}`} className="stroke-line" />
      <path d={cross(0) + (passesFrom ? "" : cross(head))} strokeLinecap="round" className="stroke-failed" />
      {passesFrom && (
        <g className="fill-proven stroke-proven">
          <path d={`M${centre(passesFrom)} 8H${centre(head)}m0-5 4.3 2.5v5l-4.3 2.5-4.3-2.5v-5l4.3-2.5`} />
          {STOPS.map((stop, index) => index >= passesFrom && <circle key={stop} cx={centre(index)} cy="8" r="2.2" />)}
        </g>
      )}
    </svg>
  );
}
