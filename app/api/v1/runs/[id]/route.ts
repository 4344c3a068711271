import { serve } from "@/app/api/_http";
import { changeRun } from "@/lib/operations/runs/change-run";
import { deleteRun } from "@/lib/operations/runs/delete-run";
import { getRun } from "@/lib/operations/runs/get-run";

export const GET = serve("GET /runs/{id}", ({ actor, params }) => getRun(actor, params.id));

export const PATCH = serve("PATCH /runs/{id}", ({ actor, params, body }) => changeRun(actor, params.id, body));

export const DELETE = serve("DELETE /runs/{id}", ({ actor, params }) => deleteRun(actor, params.id));
