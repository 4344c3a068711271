import { serve } from "@/app/api/_http";
import { deleteToken } from "@/lib/operations/tokens/delete-token";

export const DELETE = serve("DELETE /tokens/{id}", ({ actor, params }) => deleteToken(actor, params.id));
