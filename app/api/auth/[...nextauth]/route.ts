import NextAuth from "next-auth";
import { NextRequest } from "next/server";
import { authOptions, SIGN_IN_PAGE } from "@/app/_auth/options";
import { route } from "@/app/api/_http";
import { readBody } from "@/app/api/_http/input";
import { refuseOtherOrigin } from "@/app/api/_http/origin";
import { type AppError, ERROR_STATUS } from "@/lib/contracts/errors";
import { config } from "@/lib/platform/config";

type Params = { nextauth: string[] };

function nextAuth(request: NextRequest, params: Params): Promise<Response> {
  return NextAuth(request, { params }, authOptions()) as Promise<Response>;
}

/** next-auth's client looks for a failure in the `error` of the address that it is given. */
function errorForForm({ code, message }: AppError): Response {
  const url = `${config().url}${SIGN_IN_PAGE}?${new URLSearchParams({ error: message })}`;
  return Response.json({ url }, { status: ERROR_STATUS[code] });
}

export const GET = route<Params>((request, params) => nextAuth(new NextRequest(request.url), params));

export const POST = route<Params>(async (request, params) => {
  refuseOtherOrigin(request.headers.get("origin"));
  // Left to itself, next-auth would read a body of any size.
  const form = { body: await readBody(request), headers: { "content-type": "application/x-www-form-urlencoded" } };
  return nextAuth(new NextRequest(request.url, { method: "POST", ...form }), params);
}, errorForForm);
