import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Loaded } from "@/app/_ui/states";
import type { CriteriaChanges } from "@/lib/contracts/answers/planner";
import { CriterionTitle } from "../_proof/criterion-title";
import { runQueries } from "../_run/run-queries";

interface RetirementsProps {
  parentId: string;
  retires: NonNullable<CriteriaChanges["retires"]>;
}

/** The earlier parts' criteria that a child's plan would give up. Only the parent knows what they say. */
export function Retirements({ parentId, retires }: RetirementsProps): ReactNode {
  const parent = useQuery(runQueries.view(parentId));
  return (
    <Loaded query={parent}>
      {({ criteria }) =>
        retires.map(({ id, why }) => {
          const criterion = criteria.find((one) => one.id === id);
          return (
            <div key={id} className="space-y-2 wrap-anywhere">
              <h3 className="font-medium">{id} is retired, and no longer checked</h3>
              {criterion && (
                <p className="rounded-card bg-hover px-3 py-2">
                  <CriterionTitle {...criterion} />
                </p>
              )}
              <p className="text-text-2">The planner’s reason: {why}</p>
            </div>
          );
        })
      }
    </Loaded>
  );
}
