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
import { Lane } from "./lane";
import { isSession, lanesOf } from "./lanes";
import { SessionMenu } from "./session-menu";

export function ActivityTab(): ReactNode {
  const history = useQuery(runQueries.history(useRun().id));
  return <Loaded query={history}>{({ phases }) => <Lanes sessions={phases.filter(isSession)} />}</Loaded>;
}

function Lanes({ sessions }: { sessions: PhaseView[] }): ReactNode {
  const { phase: chosen } = useAddress();
  const [search, setSearch] = useState("");
  const deferredSearch = useDeferredValue(search);
  const [held, setHeld] = useState<string[]>([]);
  const lanes = lanesOf(sessions, chosen, held);
  const following = held.length === 0;

  function follow(id: string, follows: boolean): void {
    setHeld((ids) => (follows ? ids.filter((other) => other !== id) : [...new Set([...ids, id])]));
  }

  if (lanes.length === 0) {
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
        <SessionMenu sessions={sessions} chosen={chosen} onChoose={() => setHeld([])} />
        <Button
          size="small"
          icon={ArrowDownToLine}
          className={clsx("w-24", following && "[&>svg]:text-accent")}
          onClick={() => setHeld(following ? lanes.map(({ id }) => id) : [])}
        >
          {following ? "Following" : "Follow"}
        </Button>
      </TabTools>
      <div
        className={clsx(
          "bg-line grid h-full auto-rows-[minmax(20rem,1fr)] grid-cols-1 gap-px",
          lanes.length > 1 && "@2xl:grid-cols-2 @2xl:*:odd:last:col-span-2",
        )}
      >
        {lanes.map((phase) => (
          <Lane
            key={phase.id}
            phase={phase}
            search={deferredSearch}
            following={!held.includes(phase.id)}
            onFollow={(follows) => follow(phase.id, follows)}
          />
        ))}
      </div>
    </>
  );
}
