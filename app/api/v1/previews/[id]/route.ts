import { authenticate, noContent, route } from "@/app/api/_http";
import { stopPreview } from "@/lib/operations/previews/stop-preview";

export const DELETE = route<{ id: string }>(async (request, { id }) => {
  await stopPreview(await authenticate(request), id);
  return noContent();
});
