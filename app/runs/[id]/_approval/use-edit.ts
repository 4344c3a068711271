import { z } from "zod";
import { useDraft } from "@/app/_ui/brief/use-draft";
import { useCan } from "@/app/_ui/use-can";
import type { CheckpointView } from "@/lib/contracts/runs";
import { useRun } from "../_run/run-context";

export interface Edit<Value> {
  /** Where this person may save an edit now. */
  checkpoint: CheckpointView | undefined;
  /** Null until editing begins. */
  value: Value | null;
  /** The checkpoint at which editing began has closed since. */
  overtaken: boolean;
  change: (value: Value) => void;
  end: () => void;
}

/** What is typed outlives another tab, a reload, and the checkpoint itself. */
export function useEdit<Value>(what: CheckpointView["editable"][number]): Edit<Value> {
  const run = useRun();
  const mayEdit = useCan(run.orgId, "checkpoint.answer") && !run.demo;
  const checkpoint = run.checkpoints.find((one) => mayEdit && one.status === "open" && one.editable.includes(what));
  const schema = z.object({ value: z.custom<Value | null>(), begunAt: z.string().nullish() });
  const draft = useDraft(`edit:${run.id}:${what}`, schema, { value: null });
  const { value, begunAt } = draft.value;
  return {
    checkpoint,
    value,
    overtaken: begunAt !== checkpoint?.id,
    change: (changed) => draft.change({ value: changed, begunAt: begunAt ?? checkpoint?.id }),
    end: () => draft.change({ value: null, begunAt: null }),
  };
}
