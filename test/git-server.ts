import { Readable } from "node:stream";
import { serveGit } from "@/lib/git/serve-git";

/** A request listener that serves the repository at /project.git. */
export function gitListener(repository, { mayPush = true, maxPushBytes } = {}) {
  return async (request, response) => {
    const url = new URL(request.url, "http://loopback");
    const answer = await serveGit(
      repository,
      {
        method: request.method,
        path: url.pathname.replace("/project.git/", ""),
        query: url.searchParams,
        headers: new Headers(request.headers),
        body: request.method === "POST" ? Readable.toWeb(request) : null,
        mayPush,
      },
      maxPushBytes,
    );
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    for await (const chunk of answer.body) response.write(chunk);
    response.end();
  };
}
