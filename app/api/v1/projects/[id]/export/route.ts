import { attachment, authenticate, route } from "@/app/api/_http";
import { exportProject } from "@/lib/operations/projects/export-project";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return attachment(await exportProject(actor, id));
});
