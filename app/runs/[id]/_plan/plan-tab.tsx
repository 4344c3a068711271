import { useQuery } from "@tanstack/react-query";
import { Workflow } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactNode, useMemo, useState } from "react";
import { Select } from "@/app/_ui/field";
import { Empty, Loaded, Loading } from "@/app/_ui/states";
import { DroppedTaskComments, TaskComments } from "../_review/plan-comments";
import { taskProgress } from "../_run/progress";
import { useRun } from "../_run/run-context";
import { runQueries } from "../_run/run-queries";
import { ShortId } from "../_run/short-names";
import { TabTools } from "../_run/tab-tools";
import { goTo, useAddress } from "../_run/use-address";
import { currentMilestones } from "./current-milestones";
import { TaskDetails } from "./task-details";
import { VersionNotes } from "./version-notes";

const PlanGraph = dynamic(async () => (await import("./plan-graph")).PlanGraph, { loading: () => <Loading /> });

export function PlanTab(): ReactNode {
  const run = useRun();
  const { task: chosen } = useAddress();
  const plans = useQuery(runQueries.plans(run));
  const [picked, setPicked] = useState<number>();
  const earlier = plans.data?.find(({ version }) => version === picked && version !== run.planVersion);
  const version = earlier?.version ?? run.planVersion;
  const milestones = useMemo(() => earlier?.milestones ?? currentMilestones(run), [earlier, run]);
  const task = milestones.flatMap((milestone) => milestone.tasks).find(({ id }) => id === chosen);

  if (run.milestones.length === 0) {
    return (
      <Empty icon={Workflow} title="There is no plan" className="h-full">
        Once the criteria are written, a planner turns them into milestones and tasks.
      </Empty>
    );
  }
  return (
    <div className="flex h-full flex-col">
      {plans.data && plans.data.length > 1 && (
        <TabTools>
          <Select
            hideLabel
            label="Version of the plan"
            className="text-detail [&_select]:h-7"
            value={version}
            onChange={({ target }) =>
              setPicked(Number(target.value) === run.planVersion ? undefined : Number(target.value))
            }
          >
            {plans.data.map((plan) => (
              <option key={plan.version} value={plan.version}>
                Version {plan.version}
                {plan.version === run.planVersion && ", current"}
              </option>
            ))}
          </Select>
        </TabTools>
      )}
      <div className="bg-sunken h-2/3 min-h-64 shrink-0 border-b">
        <PlanGraph
          key={version}
          milestones={milestones}
          states={new Map(earlier ? [] : run.tasks.map((one) => [one.id, taskProgress(run, one)]))}
          chosen={chosen}
          onChoose={(id) => goTo({ tab: "plan", task: id === chosen ? undefined : id })}
        />
      </div>
      {task && (
        <div className="border-b p-4">
          <h2 className="text-heading mb-1.5 flex items-baseline gap-2 font-semibold wrap-anywhere">
            <ShortId>{task.id}</ShortId> {task.title}
          </h2>
          <TaskDetails task={task} />
          {!earlier && <TaskComments taskId={task.id} className="mt-3" />}
        </div>
      )}
      <DroppedTaskComments />
      <Loaded query={plans}>{(all) => <VersionNotes plans={all} version={version} />}</Loaded>
    </div>
  );
}
