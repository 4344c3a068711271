import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Activity, ArrowDownToLine } from "lucide-react";
import { type ReactNode, useDeferredValue, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Field } from "@/app/_ui/field";
import { Empty, Loaded } from "@/app/_ui/states";
import type { PhaseView } from "@/lib/contracts/run-records";
import { useRun } from "../_run/run-context";
import { runQueries } from "../_run/run-queries";
import { TabTools } from "../_run/tab-tools";
import { useAddress } from "../_run/use-address";
import { AttemptLanes } from "./crew/attempt-lanes";
import { Lane } from "./lane";
import type { Watching } from "./lane-log";
import { buildsOf, hasSeat, isSession, lanesOf } from "./lanes";
import { SessionMenu } from "./session-menu";

export function ActivityTab(): ReactNode {
  const history = useQuery(runQueries.history(useRun().id));
  return <Loaded query={history}>{({ phases }) => <Lanes sessions={phases.filter(isSession)} />}</Loaded>;
}

function Lanes({ sessions }: { sessions: PhaseView[] }): ReactNode {
  const address = useAddress();
  const chosen = address.phase;
  const [search, setSearch] = useState("");
  const deferredSearch = useDeferredValue(search);
  const [held, setHeld] = useState<string[]>([]);
  const [holdsAll, setHoldsAll] = useState(false);
  const builds = buildsOf(useRun().tasks, address);
  const others = sessions.filter((phase) => !builds.some(({ attempt }) => hasSeat(phase, attempt)));
  const lanes = lanesOf(others, chosen, held).filter(
    ({ id, status }) => builds.length === 0 || (!address.attempt && (status === "running" || held.includes(id))),
  );
  const following = held.length === 0 && !holdsAll;

  function watch(id: string): Watching {
    const onFollow = (follows: boolean) =>
      setHeld((ids) => (follows ? ids.filter((other) => other !== id) : [...new Set([...ids, id])]));
    return { search: deferredSearch, following: !holdsAll && !held.includes(id), onFollow };
  }

  function followAll(follows: boolean): void {
    setHoldsAll(!follows);
    setHeld(follows ? [] : lanes.map(({ id }) => id));
  }

  if (lanes.length + builds.length === 0) {
    return (
      <Empty icon={Activity} title="No session has started" className="h-full">
        Each agent and each run of the checks gets a lane here, as it works.
      </Empty>
    );
  }
  return (
    <>
      <TabTools>
        <Field
          small
          hideLabel
          type="search"
          label="Search activity"
          placeholder="Search activity"
          className="text-detail w-36"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <SessionMenu sessions={sessions} chosen={chosen ?? address.attempt} onChoose={() => followAll(true)} />
        <Button
          size="small"
          icon={ArrowDownToLine}
          className={clsx("w-24", following && "[&>svg]:text-accent")}
          onClick={() => followAll(!following)}
        >
          {following ? "Following" : "Follow"}
        </Button>
      </TabTools>
      <div className="bg-line flex min-h-full flex-col gap-px">
        {builds.map((build) => (
          <AttemptLanes key={build.attempt.id} {...build} watch={watch} />
        ))}
        <div
          className={clsx(
            "grid grow auto-rows-[minmax(20rem,1fr)] grid-cols-1 gap-px empty:hidden",
            lanes.length > 1 && "@2xl:grid-cols-2 @2xl:*:odd:last:col-span-2",
          )}
        >
          {lanes.map((phase) => (
            <Lane key={phase.id} phase={phase} {...watch(phase.id)} />
          ))}
        </div>
      </div>
    </>
  );
}
