import { authenticate, route } from "@/app/api/_http";
import { getPreviewable } from "@/lib/operations/previews/get-previewable";
import { startPreview } from "@/lib/operations/previews/start-preview";

type Params = { id: string; commit: string };

export const GET = route<Params>(async (request, { id, commit }) =>
  Response.json(await getPreviewable(await authenticate(request), id, commit)),
);

export const POST = route<Params>(async (request, { id, commit }) =>
  Response.json(await startPreview(await authenticate(request), id, commit), { status: 201 }),
);
