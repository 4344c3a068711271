import { expect, test } from "vitest";
import { detectApp } from "./detect-app";

const detect = (files, directories = []) =>
  detectApp({ paths: Object.keys(files), read: async (path) => files[path] ?? null }, directories);
const manifest = (scripts, fields = {}) => ({ "package.json": JSON.stringify({ scripts, ...fields }) });
const SERVER = 'import { createServer } from "node:http";\ncreateServer().listen(80);';

test.each([
  ["a plain server", { ...manifest({ start: "node bin/www.js" }), "bin/www.js": SERVER }, "npm start"],
  ["Express", manifest({ start: "node dist/x.js" }, { dependencies: { express: "5" } }), "npm start"],
  ["Next", manifest({ dev: "next dev", start: "next start" }), "npm start"],
  ["Vite", { ...manifest({ dev: "vite", preview: "vite preview" }), "index.html": "" }, "npm run dev"],
  ["Flask", { "app.py": "site = Flask(__name__)" }, 'python3 -m flask --app app:site run --port "$PORT"'],
  ["FastAPI", { "app/main.py": "app = FastAPI()" }, 'python3 -m uvicorn app.main:app --port "$PORT"'],
  ["Go", { "go.mod": "", "main.go": "http.ListenAndServe(addr, nil)" }, "go run ."],
  ["a Procfile", { Procfile: "worker: ./jobs\nweb: ./serve -p $PORT\n" }, "./serve -p $PORT"],
])("it finds how to start %s", async (_, files, command) => {
  expect(await detect(files)).toEqual({ command, directory: "" });
});

test.each([
  ["an empty repository", {}],
  ["a script that serves nothing", { ...manifest({ start: "node index.js" }), "index.js": "console.log(1)" }],
  ["a library that holds a server", { ...manifest({ dev: "tsc --watch" }), "src/server.ts": SERVER }],
  ["a library built with Vite", manifest({ dev: "vite", test: "vitest" })],
  ["a command-line tool", manifest({ start: "node cli.js" }, { bin: "cli.js", dependencies: { express: "5" } })],
  ["a manifest that cannot be read", { "package.json": "{" }],
])("%s is no web app", async (_, files) => {
  expect(await detect(files)).toBeNull();
});

test("an app in a folder is found, and a library's documentation site is not", async () => {
  const site = manifest({ start: "next start" })["package.json"];

  expect(await detect({ "web/package.json": site }, ["web"])).toEqual({ command: "npm start", directory: "web" });
  expect(await detect({ "docs/package.json": site }, ["docs"])).toBeNull();
});
