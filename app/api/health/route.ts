// Not from the index, which loads the whole engine: a start would wait for that.
import { route } from "@/app/api/_http/route";
import { checkHealth } from "@/lib/engine/health";

export const GET = route(async () => {
  const health = await checkHealth();
  return Response.json(health, { status: health.ok ? 200 : 503 });
});
