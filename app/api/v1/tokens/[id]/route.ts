import { authenticate, noContent, route } from "@/app/api/_http";
import { deleteToken } from "@/lib/operations/tokens/delete-token";

export const DELETE = route<{ id: string }>(async (request, { id }) => {
  await deleteToken(await authenticate(request), id);
  return noContent();
});
