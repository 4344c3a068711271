import { execa } from "execa";
import { findMicromamba } from "@/lib/sessions/host-tools";
import { findDrift } from "../database/drift";
import { readMigrations } from "../database/migrations";
import { buildProduct } from "../setup/build";
import { prepareMachine } from "../setup/machine";
import { messageOf, Refusal } from "../support/refusal";

/** Each says whether it passed. */
const STAGES: Record<string, () => Promise<boolean>> = {
  format: () => passes("prettier", "--check", "."),
  lint: () => passes("eslint", "--max-warnings=0", "."),
  types: () => passes("tsc"),
  imports: () => passes("depcruise", "app", "lib", "scripts", "workers"),
  drift: migrationsMatchSchema,
  vitest: () => passes("vitest", "run"),
  browser: () => passes("playwright", "test"),
};

/** Runs the named stages, or all. One that fails does not stop the rest, so that one run shows every fault. */
export async function main(names: string[]): Promise<void> {
  const unknown = names.find((name) => !Object.hasOwn(STAGES, name));
  if (unknown) throw new Refusal(`There is no stage "${unknown}". Choose from: ${Object.keys(STAGES).join(", ")}.`);
  const chosen = Object.entries(STAGES).filter(([name]) => names.length === 0 || names.includes(name));

  const runs = (stage: string): boolean => chosen.some(([name]) => name === stage);
  await prepareMachine({ postgres: true, redis: true, browser: runs("browser"), pytest: runs("vitest") });
  await buildProduct();

  const summary: string[] = [];
  for (const [name, stage] of chosen) {
    console.log(`\n── ${name} ──`);
    const since = performance.now();
    const passed = await stage();
    if (!passed) process.exitCode = 1;
    summary.push(`${passed ? "ok    " : "FAILED"} ${name} (${Math.round((performance.now() - since) / 1000)} s)`);
  }
  if (runs("vitest") && !findMicromamba())
    summary.push("SKIPPED the tests that install a toolchain from conda-forge: put micromamba on the PATH to run them");
  console.log(`\n${summary.join("\n")}`);
}

async function passes(program: string, ...args: string[]): Promise<boolean> {
  // Each tool picks its own mode; an operator's NODE_ENV=production would overrule it.
  const env = { NODE_ENV: undefined };
  const { failed } = await execa(program, args, { env, preferLocal: true, stdio: "inherit", reject: false });
  return !failed;
}

async function migrationsMatchSchema(): Promise<boolean> {
  const trouble = await findDrift(readMigrations()).then(
    (sql) => sql && `prisma/schema.prisma needs a migration (npm run migration -- NAME):\n${sql}`,
    messageOf,
  );
  console.log(trouble ?? "The migrations match prisma/schema.prisma.");
  return trouble === undefined;
}
