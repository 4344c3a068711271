import { serve } from "@/app/api/_http";
import { streamLog } from "@/app/api/_http/stream-log";

export const GET = serve("GET /phases/{id}/events", (call) => streamLog(call, "phase"));
