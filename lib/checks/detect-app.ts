import { z } from "zod";
import { type CommitFiles, type Folder, folderAt } from "./detection/ecosystem";
import { type Manifest, parseManifest } from "./detection/manifest";
import { parseJson } from "./parse-json";

/** How a web app starts. Its command is given `PORT`. */
export interface WebApp {
  command: string;
  /** Empty for the root. */
  directory: string;
}

const MAX_FOLDERS = 12;
const MAX_SOURCES = 12;
const BESIDE_THE_PRODUCT = /(^|\/)(docs?|website|playground|demo|storybook)(\/|$)/;

const SCRIPTS = ["start", "dev", "preview", "serve"];
const SERVING_TOOL =
  /(^|[\s;&|])(next|nuxt|nuxi|astro|remix|remix-serve|react-router|react-router-serve|react-scripts|gatsby|parcel|ng|vue-cli-service|webpack-dev-server|webpack serve|http-server|live-server|sirv|serve)(?! (build|test|lint))(\s|$)/;
const VITE = /(^|[\s;&|])vite(?! build)(\s|$)/;
const VITE_FRAMEWORK = /^@(sveltejs\/kit|tanstack\/\w+-start|builder\.io\/qwik-city)$/;
const SERVER_PACKAGE =
  /^(express|fastify|koa|hono|polka|restify|elysia|@hapi\/hapi|@nestjs\/platform-\w+|@adonisjs\/core)$/;
const NODE_SOURCE = /^((src|lib|server|app)\/)?(server|app|index|main|http)\.[cm]?[jt]s$/;
const GO_SERVER = /\bListenAndServe\(|\bgin\.(Default|New)\(/;

/** Null for a library or a command-line tool. `directories` are where the project's checks run. */
export async function detectApp(files: CommitFiles, directories: string[]): Promise<WebApp | null> {
  const members = files.paths.flatMap((path) => /^(apps\/[^/]+)\/package\.json$/.exec(path)?.[1] ?? []);
  const candidates = [...new Set(["", ...directories, ...members])].filter((path) => !BESIDE_THE_PRODUCT.test(path));
  for (const directory of candidates.slice(0, MAX_FOLDERS)) {
    for (const commandIn of [nodeCommand, pythonCommand, goCommand, procfileCommand]) {
      const command = await commandIn(folderAt(files, directory));
      if (command) return { command, directory };
    }
  }
  return null;
}

async function nodeCommand(folder: Folder): Promise<string | null> {
  const text = await folder.read("package.json");
  const manifest = parseManifest(text);
  if (!manifest) return null;
  // A command-line tool may hold a server too, for one of its commands or for signing in.
  const isTool = z.object({ bin: z.union([z.string(), z.object({})]) }).safeParse(parseJson(text ?? "")).success;

  for (const name of SCRIPTS) {
    const script = manifest.scripts[name];
    if (!script) continue;
    if (runsServingTool(folder, manifest, script) || (!isTool && (await holdsServer(folder, manifest, script)))) {
      return name === "start" ? "npm start" : `npm run ${name}`;
    }
  }
  return null;
}

/** Vite builds libraries too, and those have no page. */
function runsServingTool(folder: Folder, { dependencies, devDependencies }: Manifest, script: string): boolean {
  const hasFramework = Object.keys({ ...dependencies, ...devDependencies }).some((name) => VITE_FRAMEWORK.test(name));
  return SERVING_TOOL.test(script) || (VITE.test(script) && (folder.has("index.html") || hasFramework));
}

async function holdsServer(folder: Folder, { dependencies }: Manifest, script: string): Promise<boolean> {
  // Such a script never ends and never listens, whatever the sources hold.
  if (/^(tsc|tsup|tsdown|rollup|esbuild|babel|vitest|jest|vite build)\b[^&|;]*$/.test(script)) return false;
  if (Object.keys(dependencies).some((name) => SERVER_PACKAGE.test(name))) return true;

  const named = script.split(/\s+/).map((word) => word.replace(/^\.\//, ""));
  const paths = new Set([...named.filter(folder.has), ...folder.paths.filter((path) => NODE_SOURCE.test(path))]);
  const source = (await Promise.all([...paths].slice(0, MAX_SOURCES).map(folder.read))).join("\n");
  return /\b(Bun|Deno)\.serve\(/.test(source) || (/["'](node:)?http["']/.test(source) && /\.listen\(/.test(source));
}

async function pythonCommand(folder: Folder): Promise<string | null> {
  if ((await folder.read("manage.py"))?.includes("django")) return 'python3 manage.py runserver --noreload "$PORT"';
  for (const path of ["app.py", "main.py", "server.py", "app/main.py"]) {
    const [, name, framework] = /^(\w+)\s*=\s*(Flask|FastAPI)\(/m.exec((await folder.read(path)) ?? "") ?? [];
    const app = `${path.replace(".py", "").replace("/", ".")}:${name}`;
    if (framework === "Flask") return `python3 -m flask --app ${app} run --port "$PORT"`;
    if (framework === "FastAPI") return `python3 -m uvicorn ${app} --port "$PORT"`;
  }
  return null;
}

async function goCommand(folder: Folder): Promise<string | null> {
  return folder.has("go.mod") && GO_SERVER.test((await folder.read("main.go")) ?? "") ? "go run ." : null;
}

async function procfileCommand(folder: Folder): Promise<string | null> {
  return /^web:[ \t]*(\S.{0,1000})/m.exec((await folder.read("Procfile")) ?? "")?.[1] ?? null;
}
