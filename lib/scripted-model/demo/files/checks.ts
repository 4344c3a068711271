/** The criteria's files, by path under /checks. */
export const CHECK_FILES = {
  "app.mjs": String.raw`import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** Starts the app on a free port, and stops it once the check is over. */
export async function withApp(check) {
  const server = spawn(process.execPath, ["src/server.js"], {
    env: { ...process.env, PORT: "0" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    for await (const line of createInterface(server.stdout)) {
      const origin = /^Listening on (\S+)/.exec(line)?.[1];
      if (origin) return await check(origin);
    }
    throw new Error("The server ended before it was listening.");
  } finally {
    server.kill();
  }
}

export function shorten(origin, url) {
  const headers = { "content-type": "application/json" };
  return fetch(origin + "/api/links", { method: "POST", headers, body: JSON.stringify({ url }) });
}

export function open(link) {
  return fetch(link, { redirect: "manual" });
}
`,

  "unknown-link.mjs": String.raw`import assert from "node:assert/strict";
import { open, withApp } from "./app.mjs";

await withApp(async (origin) => {
  const response = await open(origin + "/nothing");
  assert.equal(response.status, 404);
  const { error } = await response.json();
  assert.ok(error);
  console.log("GET /nothing -> 404 " + error);
});
`,

  "round-trip.mjs": String.raw`import assert from "node:assert/strict";
import { open, shorten, withApp } from "./app.mjs";

const addresses = ["https://example.com/guides/install?os=linux#npm", "http://example.org/"];

await withApp(async (origin) => {
  const links = new Map();
  for (const address of addresses) {
    const response = await shorten(origin, address);
    assert.equal(response.status, 201);
    links.set(address, (await response.json()).shortUrl);
  }
  for (const [address, link] of links) {
    const response = await open(link);
    assert.equal(response.status, 302);
    assert.equal(response.headers.get("location"), address);
    console.log(link + " -> 302 " + address);
  }
});
`,

  "web-pages-only.mjs": String.raw`import { shorten, withApp } from "./app.mjs";

const notWebPages = ["not an address", "javascript:alert(1)", "data:text/html,hello", "file:///notes.txt"];

await withApp(async (origin) => {
  for (const address of notWebPages) {
    const { status } = await shorten(origin, address);
    if (status === 400) {
      console.log("ok    " + address + " is refused");
    } else {
      console.log("FAIL  " + address + " got " + status + ", expected 400");
      process.exitCode = 1;
    }
  }
});
`,

  "redirect-time.mjs": String.raw`import assert from "node:assert/strict";
import { open, shorten, withApp } from "./app.mjs";

await withApp(async (origin) => {
  const created = await shorten(origin, "https://example.com/");
  assert.equal(created.status, 201);
  const { shortUrl } = await created.json();

  const times = [];
  while (times.length < 101) {
    const start = performance.now();
    assert.equal((await open(shortUrl)).status, 302);
    times.push(performance.now() - start);
  }
  console.log("Median redirect, in milliseconds:");
  console.log(times.sort((a, b) => a - b)[50].toFixed(2));
});
`,

  "page.mjs": String.raw`import assert from "node:assert/strict";
import { open, withApp } from "./app.mjs";

await withApp(async (origin) => {
  const form = await (await fetch(origin)).text();
  assert.match(form, /<label[^>]*>Long address/);
  assert.match(form, /<input[^>]*name="url"/);
  console.log("GET / shows the form");

  const address = "https://example.com/from-the-page";
  const page = await (await fetch(origin, { method: "POST", body: new URLSearchParams({ url: address }) })).text();
  const link = /<a id="short-link" href="([^"]+)"/.exec(page)?.[1];
  assert.ok(link, "The page shows no short link.");
  assert.equal((await open(new URL(link, origin))).headers.get("location"), address);
  console.log("POST / shows " + link + ", which leads to " + address);
});
`,
};
