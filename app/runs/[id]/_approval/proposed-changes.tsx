import type { ReactNode } from "react";
import { Markdown } from "@/app/_ui/markdown";
import type { CriteriaFile, ProposedCriterion } from "@/lib/contracts/answers/criteria";
import type { CriteriaChanges } from "@/lib/contracts/answers/planner";
import type { CriterionView } from "@/lib/contracts/runs";
import { Retirements } from "../_parts/retirements";
import { CriterionTitle } from "../_proof/criterion-title";
import { Output } from "../_run/output";
import { useRun } from "../_run/run-context";

/** `files` are the check files as they are now. */
export function ProposedChanges({ changes, files }: { changes: CriteriaChanges; files: CriteriaFile[] }): ReactNode {
  const run = useRun();
  return (
    <div role="group" aria-label="Changes to the criteria" className="border-b">
      <h2 className="bg-person-soft text-detail text-person px-4 py-1.75 font-medium">
        Approving this plan changes the criteria
      </h2>
      <div className="space-y-4 px-4 py-3">
        {changes.criteria.map((criterion) => {
          const old = run.criteria.find(({ id }) => id === criterion.id);
          return (
            <Change key={criterion.id} name={criterion.id} old={old && <Demand {...old} />}>
              <Demand {...criterion} />
            </Change>
          );
        })}
        {changes.files?.map((file) => {
          const old = files.find(({ path }) => path === file.path);
          return (
            <Change key={file.path} name={`/checks/${file.path}`} old={old && <Content {...old} />}>
              <Content {...file} />
            </Change>
          );
        })}
        {run.parent && changes.retires && <Retirements parentId={run.parent.id} retires={changes.retires} />}
        {changes.interface && (
          <Change name="The interface" old={run.interface && <Markdown>{run.interface}</Markdown>}>
            <Markdown>{changes.interface}</Markdown>
          </Change>
        )}
      </div>
    </div>
  );
}

function Change({ name, old, children }: { name: string; old: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-2 wrap-anywhere @xl:grid-cols-2">
      <h3 className="col-span-full font-medium">{name}</h3>
      <div className="rounded-card bg-hover px-3 py-2">
        <p className="text-detail text-text-3">Now</p>
        {old || <p className="text-text-2">There is none.</p>}
      </div>
      <div className="rounded-card bg-accent-soft px-3 py-2">
        <p className="text-detail text-accent">Proposed</p>
        {children}
      </div>
    </div>
  );
}

function Demand(criterion: ProposedCriterion | CriterionView): ReactNode {
  return (
    <>
      <p>
        <CriterionTitle {...criterion} />
      </p>
      <p className="mono text-text-2">{criterion.command || "No command: a person confirms it"}</p>
    </>
  );
}

function Content({ content }: CriteriaFile): ReactNode {
  return (
    <Output bare className="max-h-80">
      {content}
    </Output>
  );
}
