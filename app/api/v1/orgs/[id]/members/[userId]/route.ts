import { serve } from "@/app/api/_http";
import { changeMember } from "@/lib/operations/members/change-member";
import { removeMember } from "@/lib/operations/members/remove-member";

export const PATCH = serve("PATCH /orgs/{id}/members/{userId}", ({ actor, params, body }) =>
  changeMember(actor, params.id, params.userId, body),
);

export const DELETE = serve("DELETE /orgs/{id}/members/{userId}", ({ actor, params }) =>
  removeMember(actor, params.id, params.userId),
);
