import { authenticate, route } from "@/app/api/_http";
import { addFix } from "@/lib/operations/runs/add-fix";

export const POST = route<{ id: string }>(async (request, { id }) =>
  Response.json(await addFix(await authenticate(request), id)),
);
