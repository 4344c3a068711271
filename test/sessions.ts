import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { openSession } from "@/lib/sessions/open-session";
import { aRepository, commitFiles } from "./repositories";

/** A session that is closed when the test ends. */
export async function sessionOn(repository, commit, { registries, ...options } = {}) {
  const controller = new AbortController();
  const session = await openSession(
    { repository, commit, writable: true, criteriaFiles: [], signal: controller.signal, ...options },
    registries,
  );
  onTestFinished(() => session.close());
  return { session, repository, commit, abort: () => controller.abort() };
}

export async function aSession(files = { "README.md": "Hello\n" }, options = {}) {
  const repository = await aRepository();
  return sessionOn(repository, await commitFiles(repository, files), options);
}

export function startShell(session, script, launch = {}) {
  return session.start({ command: "bash", args: ["-ec", script], ...launch });
}

export async function shell(session, script, launch = {}) {
  const sandbox = await startShell(session, script, launch);
  const [stdout, stderr, exitCode] = await Promise.all([text(sandbox.stdout), text(sandbox.stderr), sandbox.exited]);
  return { stdout, stderr, exitCode };
}

/** What the script printed. Throws if it failed. */
export async function mustRun(session, script, launch = {}) {
  const { stdout, stderr, exitCode } = await shell(session, script, launch);
  if (exitCode !== 0) throw new Error(`The script ended with ${exitCode}: ${stdout}${stderr}`);
  return stdout;
}
