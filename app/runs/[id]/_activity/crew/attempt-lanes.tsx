import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import type { ReactNode } from "react";
import { Loaded } from "@/app/_ui/states";
import { Tag } from "@/app/_ui/tag";
import { LINE_UP_NAMES, partSchema, type Seat, SEAT_NAMES, type TimelineView } from "@/lib/contracts/crew";
import { usePhases, useRun } from "../../_run/run-context";
import { runQueries } from "../../_run/run-queries";
import { ShortId } from "../../_run/short-names";
import type { Watching } from "../lane-log";
import { type Build, hasSeat } from "../lanes";
import { ReviewNow } from "./review-now";
import { SeatLane } from "./seat-lane";
import { Timeline } from "./timeline";
import { BEFORE_LANES } from "./words";

interface AttemptLanesProps extends Build {
  watch: (laneId: string) => Watching;
}

/** The agents of one attempt side by side, over one timeline. */
export function AttemptLanes(props: AttemptLanesProps): ReactNode {
  const timeline = useQuery(runQueries.timeline(useRun().id, props.attempt.id));
  return (
    <section aria-label={`The agents of ${props.task.id}`} className="bg-surface flex grow flex-col">
      <Loaded query={timeline}>{(loaded) => <Contents {...props} timeline={loaded} />}</Loaded>
    </section>
  );
}

function Contents({ task, attempt, watch, timeline }: AttemptLanesProps & { timeline: TimelineView }): ReactNode {
  const { crew, cycles, reviewDue } = timeline;
  const phases = usePhases().filter((phase) => hasSeat(phase, attempt));
  const seats: Seat[] = crew ? partSchema.options : ["executor"];
  const isBuilding = attempt.status === "open" && attempt.step === "execute" && (!crew || crew.stage === "building");
  const notYet = crew && BEFORE_LANES[crew.stage];

  return (
    <>
      <div className="shrink-0 border-b px-3.5 py-2.5">
        <div className="flex min-h-7 flex-wrap items-center gap-2">
          <ShortId>{task.id}</ShortId>
          <h2 className="text-heading min-w-0 truncate font-semibold">{task.title}</h2>
          <Tag className="mr-auto">Attempt {attempt.number}</Tag>
          {isBuilding && !cycles.some(({ stage }) => stage === "asking") && (
            <ReviewNow taskId={task.id} busy={reviewDue || cycles.some(({ stage }) => stage !== "ended")} />
          )}
        </div>
        {crew?.lineUp && (
          <p className="text-detail text-text-3 wrap-anywhere">
            <span className="text-text font-medium">Line-up: {LINE_UP_NAMES[crew.lineUp.name]}.</span> {crew.lineUp.why}
          </p>
        )}
      </div>
      {notYet ? (
        <p className="text-text-3 px-3.5 py-4">
          {attempt.status === "open" ? notYet : "It ended before its agents began."}
        </p>
      ) : (
        <>
          <div
            className={clsx(
              "bg-line grid grow auto-rows-[minmax(18rem,1fr)] grid-cols-1 gap-px",
              crew && "@2xl:grid-cols-3",
            )}
          >
            {seats.map((seat) => (
              <SeatLane
                key={seat}
                seat={seat}
                phases={phases.filter(({ label }) => !crew || label === SEAT_NAMES[seat])}
                timeline={timeline}
                {...watch(`${attempt.id} ${seat}`)}
              />
            ))}
          </div>
          <Timeline timeline={timeline} />
        </>
      )}
    </>
  );
}
