import { authenticate, noContent, route } from "@/app/api/_http";
import { resumeRun } from "@/lib/operations/runs/resume-run";

export const POST = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  await resumeRun(actor, id);
  return noContent();
});
