import { expect, test } from "vitest";
import { aSession } from "@/test/sessions";
import { withTools } from "./tools";
import { visitApp } from "./visit-app";

async function visit(source, seconds = 60) {
  const { session } = await aSession({ "web/app.mjs": source });
  return visitApp(withTools(session), { command: "node app.mjs", directory: "web" }, { seconds, onOutput() {} });
}

test("an app that ignores PORT is found at its own port, and photographed on a desktop and a phone", async () => {
  const { reply, screenshots, browserError } = await visit(`
    import { createServer } from "node:http";
    createServer((_, response) => response.writeHead(426).end()).listen(5000);
    createServer((_, response) => response.setHeader("content-type", "text/html").end("<h1>Hello</h1>")).listen(5173);`);

  expect(reply).toEqual({ url: "http://127.0.0.1:5173/", status: 200 });
  expect(browserError).toBeNull();
  expect(screenshots.map(({ name, png }) => [name, png.readUInt32BE(16)])).toEqual([
    ["desktop", 1280],
    ["phone", 390],
  ]);
}, 240_000);

test("an app that crashes leaves its output and its exit code", async () => {
  expect(await visit('throw new Error("No settings")')).toMatchObject({
    reply: null,
    listened: false,
    exitCode: 1,
    output: expect.stringContaining("No settings"),
    screenshots: [],
  });
});

test("an app that never listens is given up on, and stopped", async () => {
  expect(await visit("setInterval(() => {}, 1000)", 1)).toMatchObject({ reply: null, exitCode: null });
});
