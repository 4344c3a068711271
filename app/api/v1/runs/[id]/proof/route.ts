import { serve } from "@/app/api/_http";
import { getProof } from "@/lib/operations/runs/get-proof";

export const GET = serve("GET /runs/{id}/proof", ({ actor, params }) => getProof(actor, params.id));
