import { serve } from "@/app/api/_http";
import { issueHostWebhook, revokeHostWebhook } from "@/lib/operations/git-host/host-webhook";

export const POST = serve("POST /projects/{id}/git-host/webhook", ({ actor, params }) =>
  issueHostWebhook(actor, params.id),
);

export const DELETE = serve("DELETE /projects/{id}/git-host/webhook", ({ actor, params }) =>
  revokeHostWebhook(actor, params.id),
);
