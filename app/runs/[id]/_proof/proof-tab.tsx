import { useQuery } from "@tanstack/react-query";
import { Hexagon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Segmented } from "@/app/_ui/segmented";
import { Empty, Loaded } from "@/app/_ui/states";
import { useRun } from "../_run/run-context";
import { runQueries } from "../_run/run-queries";
import { TabTools } from "../_run/tab-tools";
import { hasEnded } from "../_run/words";
import { ApprovalBar, Interface, ProposedChanges, ProposedPlan } from "./approval";
import { ProofTable } from "./proof-table";
import { RunResult } from "./run-result";

export function ProofTab(): ReactNode {
  const run = useRun();
  const proof = useQuery(runQueries.proof(run.id));
  const [shown, setShown] = useState<"all" | "unproven">("all");
  const unproven = run.criteria.filter((criterion) => criterion.verdict !== "pass");
  const approval = run.checkpoints.find(
    ({ status, type, form }) => status === "open" && form === "approval" && (type === "criteria" || type === "plan"),
  );
  const criteriaChanges = run.checkpoints.find((one) => one.status === "open" && one.criteriaChanges)?.criteriaChanges;
  const filterable = unproven.length > 0 && unproven.length < run.criteria.length;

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
      {criteriaChanges && <ProposedChanges changes={criteriaChanges} />}
      {run.criteria.length === 0 ? (
        <Empty icon={Hexagon} title={hasEnded(run) ? "No criteria were written" : "No criteria yet"} className="flex-1">
          {!hasEnded(run) && "An agent is turning the brief into criteria, each with a check that the engine can run."}
        </Empty>
      ) : (
        <Loaded query={proof}>
          {(data) => (
            <ProofTable proof={data} criteria={filterable && shown === "unproven" ? unproven : run.criteria} />
          )}
        </Loaded>
      )}
      {run.interface && <Interface text={run.interface} open={approval !== undefined} />}
      {approval?.type === "plan" && <ProposedPlan />}
      {approval && <ApprovalBar key={approval.id} checkpoint={approval} />}
    </div>
  );
}
