const API_TESTS = `import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../support/serve.js";

async function shorten(t, url) {
  return fetch((await serve(t)) + "/api/links", { method: "POST", body: JSON.stringify({ url }) });
}

test("a short link redirects to its long address", async (t) => {
  const { shortUrl } = await (await shorten(t, "https://example.com/a?b=c")).json();
  const response = await fetch(shortUrl, { redirect: "manual" });

  assert.equal(response.status, 302);
  assert.equal(response.headers.get("location"), "https://example.com/a?b=c");
});

test("text that is no address is refused", async (t) => {
  assert.equal((await shorten(t, "hello there")).status, 400);
});
`;

/** What the second task writes at first. Its fault is in src/address.js: `javascript:` parses as a URL too. */
export const API_FILES = {
  "src/address.js": `import { HttpError } from "./http.js";

export function webAddress(text) {
  if (!URL.canParse(text)) throw new HttpError(400, "Give a full web address, such as https://example.com.");
  return new URL(text).href;
}
`,

  "src/links.js": `import { randomBytes } from "node:crypto";
import { webAddress } from "./address.js";

export function createLinks() {
  const addresses = new Map();
  return {
    /** Gives the new link's code. */
    add(text) {
      const address = webAddress(text);
      let code;
      do code = randomBytes(6).toString("base64url");
      while (addresses.has(code));
      addresses.set(code, address);
      return code;
    },
    find: (code) => addresses.get(code),
  };
}

export function shortUrl(request, code) {
  return "http://" + request.headers.host + "/" + code;
}
`,

  "src/api.js": String.raw`import { HttpError, readBody, sendJson } from "./http.js";
import { shortUrl } from "./links.js";

export function apiRoutes(links) {
  async function shorten(request, response) {
    const code = links.add(addressIn(await readBody(request)));
    sendJson(response, 201, { code, shortUrl: shortUrl(request, code) });
  }

  function redirect(request, response, code) {
    const location = links.find(code);
    if (!location) throw new HttpError(404, "There is no such link.");
    response.writeHead(302, { location }).end();
  }

  return [
    ["POST", /^\/api\/links$/, shorten],
    ["GET", /^\/([\w-]+)$/, redirect],
  ];
}

function addressIn(body) {
  try {
    return String(JSON.parse(body).url);
  } catch {
    throw new HttpError(400, 'Send JSON such as {"url": "https://example.com"}.');
  }
}
`,

  "src/app.js": `import { createServer } from "node:http";
import { apiRoutes } from "./api.js";
import { router } from "./http.js";
import { createLinks } from "./links.js";

export function createApp() {
  return createServer(router(apiRoutes(createLinks())));
}
`,

  "test/api.test.js": API_TESTS,
};

/** What the second task's next attempt replaces. */
export const REPAIRED_FILES = {
  "src/address.js": `import { HttpError } from "./http.js";

// Parsing is not enough: javascript:, data: and file: addresses are valid URLs too.
const WEB_PROTOCOLS = ["http:", "https:"];

export function webAddress(text) {
  const url = URL.canParse(text) && new URL(text);
  if (!url || !WEB_PROTOCOLS.includes(url.protocol)) {
    throw new HttpError(400, "Give a full web address, such as https://example.com.");
  }
  return url.href;
}
`,

  "test/api.test.js": `${API_TESTS}
test("an address that is no web page is refused", async (t) => {
  for (const url of ["javascript:alert(1)", " JavaScript:alert(1)", "data:text/html,hello", "ftp://example.com"]) {
    assert.equal((await shorten(t, url)).status, 400, url);
  }
});
`,
};
