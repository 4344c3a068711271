import { readJson, route } from "@/app/api/_http";
import { refuseOtherOrigin } from "@/app/api/_http/origin";
import { signUpSchema } from "@/lib/contracts/accounts";
import { signUp } from "@/lib/operations/accounts/sign-up";

export const POST = route(async (request) => {
  refuseOtherOrigin(request.headers.get("origin"));
  return Response.json(await signUp(await readJson(request, signUpSchema)), { status: 201 });
});
