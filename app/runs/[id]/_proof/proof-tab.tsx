import { useQuery } from "@tanstack/react-query";
import { Hexagon, Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Segmented } from "@/app/_ui/segmented";
import { Empty, Loaded } from "@/app/_ui/states";
import type { PlannedMilestone } from "@/lib/contracts/answers/planner";
import type { ProofView } from "@/lib/contracts/run-records";
import { ApprovalBar, Interface, ProposedPlan } from "../_approval/approval";
import { Cost } from "../_approval/cost";
import { CriteriaEditor } from "../_approval/criteria-editor";
import { type CriteriaDraft, criteriaDraftOf } from "../_approval/drafts";
import { PlanEditor } from "../_approval/plan-editor";
import { ProposedChanges } from "../_approval/proposed-changes";
import { useEdit } from "../_approval/use-edit";
import { currentMilestones } from "../_plan/current-milestones";
import { DroppedTaskComments } from "../_review/plan-comments";
import { useRun } from "../_run/run-context";
import { runQueries } from "../_run/run-queries";
import { TabTools } from "../_run/tab-tools";
import { hasEnded } from "../_run/words";
import { Amendments } from "./amendments";
import { ProofTable } from "./proof-table";
import { RunResult } from "./run-result";

export function ProofTab(): ReactNode {
  const run = useRun();
  const proof = useQuery(runQueries.proof(run.id));
  const criteria = useEdit<CriteriaDraft>("criteria");
  const plan = useEdit<PlannedMilestone[]>("plan");
  if (criteria.value) return <CriteriaEditor edit={criteria} draft={criteria.value} />;
  if (plan.value) return <PlanEditor edit={plan} draft={plan.value} />;

  return (
    <Loaded query={proof}>
      {(data) => (
        <>
          <TabTools>
            {criteria.checkpoint && (
              <Button size="small" icon={Pencil} onClick={() => criteria.change(criteriaDraftOf(run, data.files))}>
                Edit the criteria
              </Button>
            )}
            {plan.checkpoint && (
              <Button size="small" icon={Pencil} onClick={() => plan.change(currentMilestones(run))}>
                Edit the plan
              </Button>
            )}
          </TabTools>
          <Proof proof={data} />
        </>
      )}
    </Loaded>
  );
}

function Proof({ proof }: { proof: ProofView }): ReactNode {
  const run = useRun();
  const [shown, setShown] = useState<"all" | "unproven">("all");
  const unproven = run.criteria.filter((criterion) => criterion.verdict !== "pass");
  const approval = run.checkpoints.find(
    ({ status, form, editable }) => status === "open" && form === "approval" && editable.length > 0 && !run.manifest,
  );
  const aboutPlan = approval?.editable.includes("plan");
  const filterable = !approval && unproven.length > 0 && unproven.length < run.criteria.length;

  return (
    <div className="flex min-h-full flex-col">
      {filterable && (
        <TabTools>
          <Segmented
            label="Criteria to show"
            value={shown}
            onChange={setShown}
            options={[
              { value: "all", label: `All ${run.criteria.length}` },
              { value: "unproven", label: `Not proven ${unproven.length}` },
            ]}
          />
        </TabTools>
      )}
      {hasEnded(run) && <RunResult />}
      {approval?.criteriaChanges && <ProposedChanges changes={approval.criteriaChanges} files={proof.files} />}
      {aboutPlan && <Cost />}
      {run.criteria.length === 0 && (
        <Empty
          icon={Hexagon}
          title={hasEnded(run) ? "No criteria were written" : "No criteria yet"}
          className="flex-1 border-b"
        >
          {!hasEnded(run) && "Once the brief is understood it becomes criteria, with checks that the engine can run."}
        </Empty>
      )}
      <ProofTable proof={proof} criteria={filterable && shown === "unproven" ? unproven : run.criteria} />
      <Amendments amendments={run.amendments} />
      {run.interface && <Interface text={run.interface} open={approval !== undefined} />}
      {aboutPlan && <ProposedPlan />}
      {aboutPlan && <DroppedTaskComments />}
      {approval && <ApprovalBar key={approval.id} checkpoint={approval} />}
    </div>
  );
}
