import { join } from "node:path";
import { detectChecks } from "@/lib/checks/detect-checks";
import { interpret, runCheck } from "@/lib/checks/run-check";
import { aSession } from "./sessions";

const PACKAGES = "/opt/packages/node_modules";

const aCheck = (check) => ({ kind: "test", criterionId: null, command: "", directory: "", target: null, ...check });

export const detectIn = (files) =>
  detectChecks({ paths: Object.keys(files), read: async (path) => files[path] ?? null });

export const manifest = (scripts, rest = {}) => JSON.stringify({ scripts, ...rest });

/** The result of a check that printed `output`. */
export function printed(exitCode, output, fields = {}) {
  const check = aCheck(fields);
  return { ...check, exitCode, output, ...interpret(check, exitCode, output) };
}

/** A project in a real sandbox. With `packages`, it has this checkout's own node_modules in place of an install. */
export async function aCheckout(files, { criteriaFiles = [], packages = false } = {}) {
  const link = packages && { node_modules: { mode: "120000", content: PACKAGES } };
  const { session, commit } = await aSession({ ...files, ...link }, { criteriaFiles });
  const mounts = packages ? [{ source: join(process.cwd(), "node_modules"), target: PACKAGES }] : [];
  const runner = { ...session, start: (launch) => session.start({ ...launch, mounts }) };
  const run = (check) => runCheck(runner, aCheck(check), { commit, timeoutSeconds: 200, emit: () => {} });
  return {
    run,
    criterion: (command) => run({ kind: "criterion", criterionId: "C1", command }),
    detected: async (kind) => run((await detectIn(files)).find((check) => check.kind === kind)),
  };
}
