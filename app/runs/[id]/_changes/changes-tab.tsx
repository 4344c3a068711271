import { useQuery } from "@tanstack/react-query";
import { FileDiff } from "lucide-react";
import type { ReactNode } from "react";
import { Select } from "@/app/_ui/field";
import { Empty, Loaded } from "@/app/_ui/states";
import type { ChangesView } from "@/lib/contracts/runs";
import { counted, shorten } from "@/lib/core/text";
import { useRun } from "../_run/run-context";
import { runQueries } from "../_run/run-queries";
import { Commit } from "../_run/short-names";
import { TabTools } from "../_run/tab-tools";
import { goTo, useAddress } from "../_run/use-address";
import { FileChange, LineCounts } from "./file-change";
import { orderFiles } from "./order-files";

const OPTION_LENGTH = 40;

export function ChangesTab(): ReactNode {
  const run = useRun();
  const { task: chosen } = useAddress();
  const merged = run.tasks.filter((task) => task.commit);
  const taskId = merged.find(({ id }) => id === chosen)?.id;
  const changes = useQuery({ ...runQueries.changes(run, taskId), placeholderData: (earlier) => earlier });

  return (
    <>
      {merged.length > 0 && (
        <TabTools>
          <Select
            hideLabel
            label="Changes to show"
            className="text-detail w-56 [&_select]:h-7"
            value={taskId ?? ""}
            onChange={(event) => goTo({ tab: "changes", task: event.target.value })}
          >
            <option value="">The whole run</option>
            {merged.map(({ id, title }) => (
              <option key={id} value={id}>
                {id} {shorten(title, OPTION_LENGTH)}
              </option>
            ))}
          </Select>
        </TabTools>
      )}
      <Loaded query={changes}>{(data) => <Files {...data} />}</Loaded>
    </>
  );
}

function Files({ from, to, files }: ChangesView): ReactNode {
  if (files.length === 0) {
    return (
      <Empty icon={FileDiff} title="Nothing has merged" className="h-full">
        A task’s changes appear here once they have passed review and the checks.
      </Empty>
    );
  }
  const total = (count: "additions" | "deletions"): number => files.reduce((sum, file) => sum + file[count], 0);
  return (
    <>
      <div className="flex h-9 items-center gap-2 border-b px-4">
        <h2 className="font-medium">{counted(files.length, "file")}</h2>
        <LineCounts additions={total("additions")} deletions={total("deletions")} />
        <span className="text-detail text-text-3 ml-auto">
          <Commit>{from}</Commit> to <Commit>{to}</Commit>
        </span>
      </div>
      {orderFiles(files).map((listed) => (
        <FileChange key={listed.file.path} {...listed} />
      ))}
    </>
  );
}
