import { serve } from "@/app/api/_http";
import { streamLog } from "@/app/api/_http/stream-log";

export const GET = serve("GET /runs/{id}/events", (call) => streamLog(call, "run"));
