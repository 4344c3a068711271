import { serve } from "@/app/api/_http";
import { config } from "@/lib/platform/config";
import { singleton } from "@/lib/platform/singleton";

/** Made when it is first asked for: Next loads every route at its start, and few servers ever need this. */
const document = singleton("openapi", async () => {
  const { openApiDocument } = await import("@/lib/contracts/openapi/document");
  return openApiDocument(config().url);
});

export const GET = serve("GET /openapi.json", () => document());
