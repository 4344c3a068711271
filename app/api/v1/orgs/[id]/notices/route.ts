import { authenticate, readJson, route } from "@/app/api/_http";
import { noticeChangeSchema } from "@/lib/contracts/notices";
import { changeNoticeSettings } from "@/lib/operations/notices/change-notice-settings";
import { getNoticeSettings } from "@/lib/operations/notices/get-notice-settings";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await getNoticeSettings(actor, id));
});

export const PATCH = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const change = await readJson(request, noticeChangeSchema);
  return Response.json(await changeNoticeSettings(actor, id, change));
});
