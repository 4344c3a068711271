import { route } from "@/app/api/_http";
import { checkHealth } from "@/lib/engine/health";

export const GET = route(async () => {
  const health = await checkHealth();
  return Response.json(health, { status: health.ok ? 200 : 503 });
});
