import { execa } from "execa";
import { findMicromamba } from "@/lib/sessions/host-tools";
import { findDrift } from "../database/drift";
import { readMigrations } from "../database/migrations";
import { buildProduct } from "../setup/build";
import { prepareMachine } from "../setup/machine";
import { messageOf, Refusal } from "../support/refusal";

/** Prints through `print`, and says whether it passed. */
type Stage = (print: (line: string) => void) => Promise<boolean>;

/** Lanes run side by side, so that no core waits for the longest. Only the first can print as it goes. */
const LANES: Record<string, Stage>[] = [
  { vitest: tool("vitest", "run") },
  { browser: tool("playwright", "test") },
  {
    format: tool("prettier", "--check", "."),
    lint: tool("eslint", "--max-warnings=0", "."),
    types: tool("tsc"),
    imports: tool("depcruise", "app", "lib", "scripts", "workers"),
    drift: migrationsMatchSchema,
    tarball: installing("tarball"),
    "git-install": installing("git-install"),
  },
];
const NAMES = LANES.flatMap(Object.keys);

/** It builds everything a second time. */
const ONLY_BY_NAME = ["git-install"];

/** Runs the named stages, or all. One that fails does not stop the rest, so that one run shows every fault. */
export async function main(names: string[]): Promise<void> {
  const unknown = names.find((name) => !NAMES.includes(name));
  if (unknown) throw new Refusal(`There is no stage "${unknown}". Choose from: ${NAMES.join(", ")}.`);
  const runs = (name: string): boolean => (names.length === 0 ? !ONLY_BY_NAME.includes(name) : names.includes(name));
  const vitest = runs("vitest");
  await prepareMachine({ postgres: true, redis: true, browser: runs("browser"), pytest: vitest, compose: vitest });
  await buildProduct();

  const lanes = LANES.map((lane) => Object.entries(lane).filter(([name]) => runs(name))).filter(
    (lane) => lane.length > 0,
  );
  const summary = (await Promise.all(lanes.map((lane, index) => runInTurn(lane, index === 0)))).flat();

  if (vitest && !findMicromamba())
    summary.push("SKIPPED the tests that need a toolchain or Gitea from conda-forge: put micromamba on the PATH");
  console.log(`\n${summary.join("\n")}`);
}

/** Returns a line for each stage. */
async function runInTurn(stages: [string, Stage][], printsAsItGoes: boolean): Promise<string[]> {
  const summary: string[] = [];
  for (const [name, stage] of stages) {
    const held: string[] = [];
    const print = (line: string): void => void (printsAsItGoes ? console.log(line) : held.push(line));
    print(`\n── ${name} ──`);
    const since = performance.now();
    const passed = await stage(print);
    if (!printsAsItGoes) console.log(`${held.join("\n")}\n`);
    if (!passed) process.exitCode = 1;
    summary.push(`${passed ? "ok    " : "FAILED"} ${name} (${Math.round((performance.now() - since) / 1000)} s)`);
  }
  return summary;
}

function tool(program: string, ...args: string[]): Stage {
  return async (print) => {
    // Each tool picks its own mode; an operator's NODE_ENV=production would overrule it.
    const env = { NODE_ENV: undefined };
    const running = execa(program, args, { env, preferLocal: true, stdin: "ignore", all: true, reject: false });
    for await (const line of running.iterable({ from: "all" })) print(line);
    return !(await running).failed;
  };
}

function installing(test: string): Stage {
  return tool("vitest", "run", "--config", "test/package/vitest.config.ts", test);
}

async function migrationsMatchSchema(print: (line: string) => void): Promise<boolean> {
  const trouble = await findDrift(readMigrations()).then(
    (sql) => sql && `prisma/schema.prisma needs a migration (npm run migration -- NAME):\n${sql}`,
    messageOf,
  );
  print(trouble ?? "The migrations match prisma/schema.prisma.");
  return trouble === undefined;
}
