import { type Actor, authorise } from "../access";
import { changeCourse } from "./change-course";
import { personOf } from "./person-of";

export async function reviewNow(actor: Actor, runId: string, taskId: string): Promise<void> {
  const { orgId } = await authorise(actor, "task.steer", "run", runId);
  await changeCourse(orgId, runId, { type: "task.review_now", by: personOf(actor), taskId });
}
