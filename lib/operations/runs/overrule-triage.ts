import type { TriageChange } from "@/lib/contracts/intake";
import { type Actor, authorise } from "../access";
import { changeCourse } from "./change-course";
import { personOf } from "./person-of";

export async function overruleTriage(actor: Actor, runId: string, { complexity }: TriageChange): Promise<void> {
  const { orgId } = await authorise(actor, "checkpoint.answer", "run", runId);
  await changeCourse(orgId, runId, { type: "triage.overrule", by: personOf(actor), complexity });
}
