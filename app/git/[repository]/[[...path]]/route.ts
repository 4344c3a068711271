import { route } from "@/app/api/_http";
import { AppError, ERROR_STATUS } from "@/lib/contracts/errors";
import { serveRepository } from "@/lib/operations/projects/serve-repository";
import { identifyByToken } from "@/lib/operations/tokens/identify-by-token";
import { countRequest } from "@/lib/operations/limits/count-request";

/** The password of Basic authentication, whatever the user name. A cookie counts for nothing here. */
function tokenOf(request: Request): string {
  const encoded = /^Basic +(.+)$/i.exec(request.headers.get("authorization") ?? "")?.[1] ?? "";
  const token = /:([^:]+)$/.exec(Buffer.from(encoded, "base64").toString())?.[1];
  if (!token) throw new AppError("unauthenticated", "Give any user name, and a personal token as the password.");
  return token;
}

/** Git shows a plain-text body to the person, and asks for a password only when it is challenged. */
function errorForGit({ code, message }: AppError): Response {
  const headers = new Headers({ "content-type": "text/plain; charset=utf-8" });
  if (code === "unauthenticated") headers.set("www-authenticate", 'Basic realm="Proofline", charset="UTF-8"');
  return new Response(`${message}\n`, { status: ERROR_STATUS[code], headers });
}

const serve = route<{ repository: string; path?: string[] }>(async (request, { repository, path = [] }) => {
  const actor = await countRequest(request, await identifyByToken(tokenOf(request)));
  return serveRepository(actor, repository.replace(/\.git$/, ""), {
    method: request.method,
    path: path.join("/"),
    query: new URL(request.url).searchParams,
    headers: request.headers,
    body: request.body,
  });
}, errorForGit);

export { serve as GET, serve as POST };
