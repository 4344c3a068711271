import { context } from "esbuild";
import { execaNode } from "execa";
import { READER_BUNDLE, READER_SOURCE } from "@/lib/briefs/reader-bundle";
import type { Environment } from "../services/child";
import { bundle, BUNDLE_OPTIONS } from "../support/bundle.js";
import { inheritedEnvironment } from "../support/inherited";
import { Refusal } from "../support/refusal";
import { runUnlessDone } from "./stamps";

export const NEXT_PROGRAM = "node_modules/next/dist/bin/next";
export const WORKER_BUNDLE = "dist/worker.js";
const WORKER_SOURCE = "workers/worker.ts";

export async function buildProduct(): Promise<void> {
  await generateClient();
  await buildWorker();
  await buildWeb();
}

export function generateClient(): Promise<void> {
  // Told of an engine, Prisma does not download its native one, which generating never runs.
  const env = { PRISMA_SCHEMA_ENGINE_BINARY: "/bin/false", CHECKPOINT_DISABLE: "1" };
  return runUnlessDone({
    inputs: ["prisma/schema.prisma", "package-lock.json"],
    output: "lib/platform/database/generated/client.ts",
    stamp: "dist/stamps/client",
    run: () => runTool("Generating the database client", ["node_modules/prisma/build/index.js", "generate"], env),
  });
}

/** With the reader of briefs. Quicker to do than to find out whether it is needed. */
export async function buildWorker(): Promise<void> {
  await bundle(READER_SOURCE, READER_BUNDLE).catch(() => {
    throw new Refusal("Building the reader of briefs failed, for the reason above.");
  });
  await bundle(WORKER_SOURCE, WORKER_BUNDLE).catch(() => {
    throw new Refusal("Building the worker failed, for the reason above.");
  });
}

/** Builds the worker again, and then calls `onBuilt`, each time that its source changes. */
export async function watchWorker(onBuilt: () => Promise<void>): Promise<void> {
  let builds = 0;
  const watcher = await context({
    ...BUNDLE_OPTIONS,
    entryPoints: [WORKER_SOURCE],
    outfile: WORKER_BUNDLE,
    plugins: [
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

function buildWeb(): Promise<void> {
  return runUnlessDone({
    inputs: ["app", "lib", "public", "next.config.ts", "postcss.config.mjs", "tsconfig.json", "package-lock.json"],
    output: ".next/BUILD_ID",
    stamp: "dist/stamps/web",
    run: () => runTool("Building the web app", [NEXT_PROGRAM, "build"]),
  });
}

async function runTool(doing: string, [script, ...args]: [string, ...string[]], env?: Environment): Promise<void> {
  console.log(`${doing}…`);
  const { failed } = await execaNode(script, args, {
    env: { ...inheritedEnvironment(), ...env },
    extendEnv: false,
    ipc: false,
    stdio: ["ignore", "inherit", "inherit"],
    reject: false,
  });
  if (failed) throw new Refusal(`${doing} failed, for the reason above.`);
}
