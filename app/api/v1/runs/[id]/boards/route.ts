import { serve } from "@/app/api/_http";
import { getBoards } from "@/lib/operations/pipelines/get-boards";

export const GET = serve("GET /runs/{id}/boards", ({ actor, params }) => getBoards(actor, params.id));
