import { serve } from "@/app/api/_http";
import { setSlackChannel } from "@/lib/operations/notices/set-slack-channel";

export const PUT = serve("PUT /orgs/{id}/slack", ({ actor, params, body }) =>
  setSlackChannel(actor, params.id, body.webhook),
);

export const DELETE = serve("DELETE /orgs/{id}/slack", ({ actor, params }) => setSlackChannel(actor, params.id, null));
