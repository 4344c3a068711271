import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { Select } from "@/app/_ui/field";
import { useDrafts } from "@/app/_ui/review/drafts";
import { shorten } from "@/lib/core/text";
import { awaitedReview, openReview } from "../_review/review-screen";
import { useRun } from "../_run/run-context";
import { TabTools } from "../_run/tab-tools";
import { goTo, useAddress } from "../_run/use-address";
import { Diff } from "./diff";
import { FileTree } from "./file-tree";
import { useDiff } from "./use-diff";

const OPTION_LENGTH = 40;

export function ChangesTab(): ReactNode {
  const run = useRun();
  const { task: chosen } = useAddress();
  const unsent = useDrafts(run.id).written.length;
  const merged = run.tasks.filter((task) => task.commit);
  const task = merged.find(({ id }) => id === chosen);

  return (
    <>
      {(merged.length > 0 || unsent > 0) && (
        <TabTools>
          <Select
            hideLabel
            label="Changes to show"
            className="text-detail w-44 [&_select]:h-7 [&_select]:truncate"
            value={task?.id ?? ""}
            onChange={(event) => goTo({ tab: "changes", task: event.target.value })}
          >
            <option value="">The whole run</option>
            {merged.map(({ id, title }) => (
              <option key={id} value={id}>
                {id} {shorten(title, OPTION_LENGTH)}
              </option>
            ))}
          </Select>
          <Button
            size="small"
            variant={unsent > 0 || awaitedReview(run) ? "primary" : "plain"}
            onClick={() => openReview(run)}
          >
            {unsent > 0 ? `Finish the review (${unsent})` : "Review"}
          </Button>
        </TabTools>
      )}
      <Changes key={task?.id} taskId={task?.id} to={task?.commit ?? run.headCommit} />
    </>
  );
}

function Changes({ taskId, to }: { taskId?: string; to: string }): ReactNode {
  const diff = useDiff({ task: taskId }, to);
  return (
    <div className="flex h-full">
      {diff.files.length > 0 && <FileTree diff={diff} className="w-52 shrink-0 border-r px-1.5 @max-3xl:hidden" />}
      <Diff diff={diff} />
    </div>
  );
}
