import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { listenOnLoopback } from "./loopback";
import { call } from "./web";

/** A webhook of the person's organisation. `events()` throws unless every message that arrived is signed with `secret`. */
export async function aReceiver(person, given = {}) {
  const receiver = { status: 204, headers: {}, messages: [] };
  const server = createServer(async (request, response) => {
    receiver.messages.push({ headers: request.headers, body: await text(request) });
    response.writeHead(receiver.status, receiver.headers).end();
  });
  const url = `http://${await listenOnLoopback(server)}/made-up-path`;
  const { body } = await call(person, "POST", `/orgs/${person.orgId}/webhooks`, { url, ...given });
  const path = `/orgs/${person.orgId}/webhooks/${body.id}`;
  return Object.assign(receiver, {
    server,
    path,
    secret: body.secret,
    events: () => receiver.messages.map(({ body, headers }) => new Webhook(receiver.secret).verify(body, headers)),
    log: async () => (await call(person, "GET", `${path}/deliveries`)).body.deliveries,
  });
}
