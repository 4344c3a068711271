import { serve } from "@/app/api/_http";
import { allowSecret } from "@/lib/operations/runs/allow-secret";

export const POST = serve("POST /runs/{id}/allowed-secrets", ({ actor, params, body }) =>
  allowSecret(actor, params.id, body),
);
