/** What the first task writes. */
export const SCAFFOLD_FILES = {
  "package.json": `{
  "name": "link-shortener",
  "private": true,
  "type": "module",
  "engines": { "node": ">=20" },
  "scripts": {
    "start": "node src/server.js",
    "test": "node --test"
  }
}
`,

  "src/http.js": `const MAX_BODY_LENGTH = 10_000;

/** An error whose message is meant for the visitor. */
export class HttpError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export function sendJson(response, status, body) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

export async function readBody(request) {
  let body = "";
  for await (const chunk of request.setEncoding("utf8")) {
    body += chunk;
    if (body.length > MAX_BODY_LENGTH) throw new HttpError(413, "That request is too long.");
  }
  return body;
}

/** Each route is [method, pattern, handler]. A handler also gets what its pattern captured. */
export function router(routes) {
  return async (request, response) => {
    const [path] = request.url.split("?");
    try {
      for (const [method, pattern, handler] of routes) {
        const match = method === request.method && pattern.exec(path);
        if (match) return await handler(request, response, ...match.slice(1));
      }
      throw new HttpError(404, "There is no such link.");
    } catch (error) {
      if (error instanceof HttpError) return sendJson(response, error.status, { error: error.message });
      console.error(error);
      sendJson(response, 500, { error: "Something went wrong." });
    }
  };
}
`,

  "src/app.js": `import { createServer } from "node:http";
import { router } from "./http.js";

export function createApp() {
  return createServer(router([]));
}
`,

  "src/server.js": `import { createApp } from "./app.js";

const server = createApp().listen(process.env.PORT ?? 8080, "127.0.0.1", () => {
  console.log("Listening on http://127.0.0.1:" + server.address().port);
});
`,

  "support/serve.js": `import { once } from "node:events";
import { createApp } from "../src/app.js";

/** Runs the app for one test, and gives its address. */
export async function serve(t) {
  const server = createApp().listen(0, "127.0.0.1");
  t.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  return "http://127.0.0.1:" + server.address().port;
}
`,

  "test/app.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../support/serve.js";

test("an unknown link answers 404 with a message", async (t) => {
  const response = await fetch((await serve(t)) + "/nothing");

  assert.equal(response.status, 404);
  assert.deepEqual(await response.json(), { error: "There is no such link." });
});
`,
};
