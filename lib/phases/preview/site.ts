import type { IncomingMessage, ServerResponse } from "node:http";
import { ENTRANCE_PATH } from "@/lib/contracts/previews";
import { config } from "@/lib/platform/config";
import { readTicket } from "@/lib/platform/preview-tickets";
import { redirect, refuseUpgrade, sendNotice } from "@/lib/platform/previews/replies";
import { type App, forwardRequest, forwardUpgrade } from "./forward";
import type { Site } from "./listener";
import type { Visitors } from "./visitors";

interface SiteOptions {
  previewId: string;
  app: App;
  visitors: Visitors;
  /** A visitor has sent something. */
  onActivity: () => void;
}

/** Lets only members through to the app. */
export function guardedSite({ previewId, app, visitors, onActivity }: SiteOptions): Site {
  const secure = app.origin.startsWith("https:");
  const cookie = `${secure ? "__Host-" : ""}proofline.preview`;
  const usedTickets = new Set<string>();

  function hasPass({ method, headers, socket }: IncomingMessage): boolean {
    const onlyReads = (method === "GET" || method === "HEAD") && headers.upgrade === undefined;
    const pairs = headers.cookie?.split(/;\s*/).map((pair) => pair.split("=")) ?? [];
    return pairs.some(([name, pass = ""]) => name === cookie && visitors.recognise(pass, socket, onlyReads));
  }

  /** Previews are one site to a browser, which would add this one's cookie to a request from another's page. */
  const isFromElsewhere = ({ headers: { origin } }: IncomingMessage) =>
    origin !== undefined && origin !== "null" && origin !== app.origin;

  function sendToProofline(response: ServerResponse, path: string): void {
    redirect(response, `${config().url}/previews/${previewId}?${new URLSearchParams({ path })}`);
  }

  async function enter(response: ServerResponse, query: string): Promise<void> {
    const ticket = readTicket(previewId, new URLSearchParams(query).get("ticket") ?? "");
    if (!ticket || usedTickets.has(ticket.id)) return sendToProofline(response, "/");
    usedTickets.add(ticket.id);
    const pass = await visitors.admit(ticket.userId, ticket.tokenId);
    if (!pass) return sendToProofline(response, "/");
    const attributes = `Path=/; HttpOnly; SameSite=Lax${secure ? "; Secure" : ""}`;
    redirect(response, new URL(app.origin + ticket.path).href, { "set-cookie": `${cookie}=${pass}; ${attributes}` });
  }

  return {
    async request(request, response) {
      const { url = "/", method } = request;
      if (url.startsWith(`${ENTRANCE_PATH}?`)) return enter(response, url.slice(ENTRANCE_PATH.length));
      if (isFromElsewhere(request)) return sendNotice(response, 403, "Another page cannot use this preview.");
      if (!hasPass(request))
        return method === "GET"
          ? sendToProofline(response, url)
          : sendNotice(response, 401, "Open this preview from Proofline.");
      onActivity();
      await forwardRequest(app, request, response);
    },
    upgrade(request, socket, head) {
      if (isFromElsewhere(request) || request.headers.origin === "null" || !hasPass(request))
        return refuseUpgrade(socket, 403);
      onActivity();
      forwardUpgrade(app, request, socket, head).then(
        () => socket.on("data", onActivity),
        () => refuseUpgrade(socket, 502),
      );
    },
  };
}
