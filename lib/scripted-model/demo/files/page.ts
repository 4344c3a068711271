/** What the third task writes. */
export const PAGE_FILES = {
  "src/page.html": `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <meta name="viewport" content="width=device-width, initial-scale=1" />
  <title>Link shortener</title>
  <style>
    :root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; }
    main { max-width: 32rem; margin: 20vh auto; padding: 0 1rem; }
    form { display: grid; grid-template-columns: 1fr auto; gap: 0.5rem; }
    label { grid-column: 1 / -1; }
    input, button { font: inherit; padding: 0.5rem 0.75rem; }
  </style>
  <main>
    <h1>Link shortener</h1>
    <form method="post" action="/">
      <label for="url">Long address</label>
      <input id="url" name="url" type="url" placeholder="https://" required autofocus />
      <button>Shorten</button>
    </form>
    <p role="status"><!-- result --></p>
  </main>
</html>
`,

  "src/page.js": String.raw`import { readFileSync } from "node:fs";
import { HttpError, readBody } from "./http.js";
import { shortUrl } from "./links.js";

const template = readFileSync(new URL("page.html", import.meta.url), "utf8");

const escape = (text) => text.replace(/[&<>"']/g, (character) => "&#" + character.charCodeAt(0) + ";");

function sendPage(response, status, result = "") {
  response.writeHead(status, { "content-type": "text/html; charset=utf-8" });
  response.end(template.replace("<!-- result -->", () => result));
}

export function pageRoutes(links) {
  async function submit(request, response) {
    try {
      const form = new URLSearchParams(await readBody(request));
      const link = escape(shortUrl(request, links.add(form.get("url") ?? "")));
      sendPage(response, 201, '<a id="short-link" href="' + link + '">' + link + "</a>");
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      sendPage(response, error.status, escape(error.message));
    }
  }

  return [
    ["GET", /^\/$/, (request, response) => sendPage(response, 200)],
    ["POST", /^\/$/, submit],
  ];
}
`,

  "src/app.js": `import { createServer } from "node:http";
import { apiRoutes } from "./api.js";
import { router } from "./http.js";
import { createLinks } from "./links.js";
import { pageRoutes } from "./page.js";

export function createApp() {
  const links = createLinks();
  return createServer(router([...pageRoutes(links), ...apiRoutes(links)]));
}
`,

  "test/page.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../support/serve.js";

async function submit(t, url) {
  return fetch(await serve(t), { method: "POST", body: new URLSearchParams({ url }) });
}

test("submitting the form shows the short link", async (t) => {
  const response = await submit(t, "https://example.com/");

  assert.match(await response.text(), /<a id="short-link" href="http:/);
});

test("a bad address gets the form again, with the reason", async (t) => {
  const response = await submit(t, "javascript:alert(1)");

  assert.equal(response.status, 400);
  assert.match(await response.text(), /<form.*Give a full web address/s);
});
`,

  "README.md": `# Link shortener

Turns a long web address into a short link. It needs Node 20 or later and nothing else.

    npm start   # http://127.0.0.1:8080, or the port in PORT
    npm test

Scripts can use the API:

    curl -d '{"url": "https://example.com"}' http://127.0.0.1:8080/api/links

Links are kept in memory, so a restart forgets them.
`,
};
