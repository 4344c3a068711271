import type { IncomingMessage, ServerResponse } from "node:http";
import { ERROR_STATUS, type ErrorAnswer } from "@/lib/contracts/errors";

const MESSAGE = "This address has a % that does not begin a valid escape in UTF-8. Write a % itself as %25.";

/** Next fails on such a path before any route sees it, and answers 500. Returns whether the request was answered. */
export function refuseMalformedPath({ url = "/" }: IncomingMessage, response: ServerResponse): boolean {
  const [path = ""] = url.split("?", 1);
  try {
    decodeURIComponent(path);
    return false;
  } catch {
    const answer: ErrorAnswer = { error: { code: "invalid", message: MESSAGE } };
    const isApi = path.startsWith("/api/");
    response.writeHead(ERROR_STATUS.invalid, {
      "content-type": isApi ? "application/json" : "text/plain; charset=utf-8",
    });
    response.end(isApi ? JSON.stringify(answer) : `${MESSAGE}\n`);
    return true;
  }
}
