import { serve } from "@/app/api/_http";
import { setModels } from "@/lib/operations/providers/set-models";
import { vendorOf } from "../../vendor-param";

export const PUT = serve("PUT /orgs/{id}/providers/{vendor}/models", ({ actor, params, body }) =>
  setModels(actor, params.id, vendorOf(params), body),
);
