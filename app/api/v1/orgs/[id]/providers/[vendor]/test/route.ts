import { serve } from "@/app/api/_http";
import { testProvider } from "@/lib/operations/providers/test-provider";
import { vendorOf } from "../../vendor-param";

export const POST = serve("POST /orgs/{id}/providers/{vendor}/test", ({ actor, params }) =>
  testProvider(actor, params.id, vendorOf(params)),
);
