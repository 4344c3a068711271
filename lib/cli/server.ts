import { type Api, createApi } from "@/lib/client/api";
import { AppError } from "@/lib/contracts/errors";
import { readLogins } from "./logins";

/** Where `proofline serve` listens unless it is told otherwise. */
const LOCAL_SERVER = "http://127.0.0.1:3000";

export interface Server {
  url: string;
  token: string;
  api: Api;
}

export function serverUrl(given?: string): string {
  const address = given || process.env.PROOFLINE_URL || readLogins().server || LOCAL_SERVER;
  const url = /^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address) : null;
  // The address is not repeated, since it may hold a password.
  if (!url || url.username || url.password) {
    throw new AppError(
      "invalid",
      "A server's address looks like https://proofline.example.com, with no user or password.",
    );
  }
  return url.origin;
}

export function serverAt(url: string, token: string): Server {
  if (!/^[!-~]+$/.test(token)) throw new AppError("invalid", "That is not a token: it is empty, or holds spaces.");
  return { url, token, api: createApi({ baseUrl: url, token }) };
}

/** A stored token goes only to the server that it was stored for. */
export function connect(): Server {
  const url = serverUrl();
  const token = process.env.PROOFLINE_TOKEN?.trim() || readLogins().tokens[url]?.token;
  if (token) return serverAt(url, token);
  throw new AppError(
    "unauthenticated",
    `You are not logged in to ${url}. Run \`proofline login\`, or set PROOFLINE_TOKEN.`,
  );
}

export function pageOf({ url }: Server, runId: string): string {
  return `${url}/runs/${runId}`;
}
