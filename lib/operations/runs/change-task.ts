import type { TaskChange } from "@/lib/contracts/crew";
import { type Actor, authorise } from "../access";
import { changeCourse } from "./change-course";
import { personOf } from "./person-of";

export async function changeTask(actor: Actor, runId: string, taskId: string, { workflow }: TaskChange): Promise<void> {
  const { orgId } = await authorise(actor, "task.steer", "run", runId);
  await changeCourse(orgId, runId, { type: "task.workflow", by: personOf(actor), taskId, workflow });
}
