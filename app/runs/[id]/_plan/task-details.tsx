import clsx from "clsx";
import type { ReactNode } from "react";
import { Markdown } from "@/app/_ui/markdown";
import type { PlannedTask } from "@/lib/contracts/answers/planner";
import { listed } from "@/lib/core/text";
import { Facts } from "../_run/facts";
import { capitalised } from "../_run/words";

export function TaskDetails({ task, className }: { task: PlannedTask; className?: string }): ReactNode {
  return (
    <div className={clsx("space-y-2.5", className)}>
      <Markdown className="text-text-2">{task.description}</Markdown>
      <Facts
        facts={{
          Complexity: capitalised(task.complexity),
          Needs: listed(task.depends_on),
          Serves: listed(task.criteria),
          "Expected files": paths(task.expected_files),
          "May change the tests": paths(task.changes_tests ?? []),
        }}
      />
    </div>
  );
}

function paths(list: string[]): ReactNode {
  return list.length > 0 && <span className="mono">{list.join(", ")}</span>;
}
