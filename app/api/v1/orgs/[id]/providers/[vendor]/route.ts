import { serve } from "@/app/api/_http";
import { deleteProvider } from "@/lib/operations/providers/delete-provider";
import { setProvider } from "@/lib/operations/providers/set-provider";
import { vendorOf } from "../vendor-param";

export const PUT = serve("PUT /orgs/{id}/providers/{vendor}", ({ actor, params, body }) =>
  setProvider(actor, params.id, vendorOf(params), body),
);

export const DELETE = serve("DELETE /orgs/{id}/providers/{vendor}", ({ actor, params }) =>
  deleteProvider(actor, params.id, vendorOf(params)),
);
