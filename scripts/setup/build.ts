import { join } from "node:path";
import { execaNode } from "execa";
import { READER_BUNDLE, READER_SOURCE } from "@/lib/briefs/reader-bundle";
import { packageFolder } from "@/lib/platform/package-folder";
import type { Environment } from "../services/child";
import { bundle, BUNDLE_OPTIONS } from "../support/bundle.js";
import { inheritedEnvironment } from "../support/inherited";
import { IS_CHECKOUT } from "../support/installation.js";
import { Refusal } from "../support/refusal";
import { makeImportsPlain } from "./plain-imports";
import { runUnlessDone } from "./stamps";

export const NEXT_PROGRAM = join(packageFolder("next"), "dist/bin/next");
export const WORKER_BUNDLE = "dist/worker.js";
const WORKER_SOURCE = "workers/worker.ts";
export const WEB_BUNDLE = "dist/web.js";
const WEB_SOURCE = "workers/web.ts";

/** In a package, which comes built, this and its steps do nothing. */
export async function buildProduct(): Promise<void> {
  await generateClient();
  await buildWorker();
  await buildWeb();
}

export async function generateClient(): Promise<void> {
  if (!IS_CHECKOUT) return;
  // Told of an engine, Prisma does not download its native one, which generating never runs.
  const env = { PRISMA_SCHEMA_ENGINE_BINARY: "/bin/false", CHECKPOINT_DISABLE: "1" };
  await runUnlessDone({
    inputs: ["prisma/schema.prisma", "package-lock.json"],
    output: "lib/platform/database/generated/client.ts",
    stamp: "dist/stamps/client",
    run: () => runTool("Generating the database client", ["node_modules/prisma/build/index.js", "generate"], env),
  });
}

/** With the reader of briefs. */
export async function buildWorker(): Promise<void> {
  await buildBundle("the reader of briefs", READER_SOURCE, READER_BUNDLE);
  await buildBundle("the worker", WORKER_SOURCE, WORKER_BUNDLE);
}

async function buildBundle(what: string, source: string, outfile: string): Promise<void> {
  if (!IS_CHECKOUT) return;
  await bundle(source, outfile).catch(() => {
    throw new Refusal(`Building ${what} failed, for the reason above.`);
  });
}

/** Builds the worker again, and then calls `onBuilt`, each time that its source changes. */
export async function watchWorker(onBuilt: () => Promise<void>): Promise<void> {
  const { context } = await import("esbuild");
  let builds = 0;
  const watcher = await context({
    ...BUNDLE_OPTIONS,
    entryPoints: [WORKER_SOURCE],
    outfile: WORKER_BUNDLE,
    plugins: [
      ...BUNDLE_OPTIONS.plugins,
      {
        name: "reload",
        setup(build) {
          build.onEnd(async ({ errors }) => {
            // Watching begins with a build of what is already running.
            if (++builds > 1 && errors.length === 0) await onBuilt();
          });
        },
      },
    ],
  });
  await watcher.watch();
}

async function buildWeb(): Promise<void> {
  if (!IS_CHECKOUT) return;
  await buildBundle("the web server", WEB_SOURCE, WEB_BUNDLE);
  await runUnlessDone({
    inputs: ["app", "lib", "public", "next.config.js", "postcss.config.mjs", "tsconfig.json", "package-lock.json"],
    output: ".next/BUILD_ID",
    stamp: "dist/stamps/web",
    run: () => runTool("Building the web app", [NEXT_PROGRAM, "build"]).then(makeImportsPlain),
  });
}

/** What the tool prints is shown only if it fails. */
async function runTool(doing: string, [script, ...args]: [string, ...string[]], env?: Environment): Promise<void> {
  console.log(`${doing}…`);
  const { failed, all } = await execaNode(script, args, {
    env: { ...inheritedEnvironment(), ...env },
    extendEnv: false,
    ipc: false,
    stdin: "ignore",
    all: true,
    reject: false,
  });
  if (failed) throw new Refusal(`${doing} failed.\n${all}`);
}
