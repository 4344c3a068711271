import { serve } from "@/app/api/_http";
import { changeGitHost } from "@/lib/operations/git-host/change-git-host";
import { getGitHost } from "@/lib/operations/git-host/get-git-host";

export const GET = serve("GET /projects/{id}/git-host", ({ actor, params }) => getGitHost(actor, params.id));

export const PATCH = serve("PATCH /projects/{id}/git-host", ({ actor, params, body }) =>
  changeGitHost(actor, params.id, body),
);
