import { serve } from "@/app/api/_http";
import { startDemo } from "@/lib/operations/runs/start-demo";

export const POST = serve("POST /orgs/{id}/demo", ({ actor, params }) => startDemo(actor, params.id));
