import { route } from "@/app/api/_http/route";
import { checkHealth } from "@/lib/engine/health";

/** For a load balancer, which should keep sending people here while there is no worker. */
export const GET = route(async () => {
  const { database, queue } = await checkHealth();
  const ok = database && queue;
  return Response.json({ ok, database, queue }, { status: ok ? 200 : 503 });
});
