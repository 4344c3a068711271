import { route } from "@/app/api/_http";
import { streamLog } from "@/app/api/_http/stream-log";

export const GET = route<{ id: string }>((request, { id }) => streamLog(request, "phase", id));
