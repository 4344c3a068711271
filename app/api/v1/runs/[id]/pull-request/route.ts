import { serve } from "@/app/api/_http";
import { getPullRequest, openPullRequest } from "@/lib/operations/git-host/run-on-host";

export const GET = serve("GET /runs/{id}/pull-request", ({ actor, params }) => getPullRequest(actor, params.id));

export const POST = serve("POST /runs/{id}/pull-request", ({ actor, params }) => openPullRequest(actor, params.id));
