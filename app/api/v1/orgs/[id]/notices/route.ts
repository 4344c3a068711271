import { serve } from "@/app/api/_http";
import { changeNoticeSettings } from "@/lib/operations/notices/change-notice-settings";
import { getNoticeSettings } from "@/lib/operations/notices/get-notice-settings";

export const GET = serve("GET /orgs/{id}/notices", ({ actor, params }) => getNoticeSettings(actor, params.id));

export const PATCH = serve("PATCH /orgs/{id}/notices", ({ actor, params, body }) =>
  changeNoticeSettings(actor, params.id, body),
);
