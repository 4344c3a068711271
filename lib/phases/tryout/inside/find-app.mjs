// Runs inside a sandbox, whose network holds nothing but the app and the sandbox's own relays.
import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const LISTENING = "0A";
const POLL_MS = 200;
const REQUEST_MS = 30_000;
/** How long anything short of a good answer at the given port must last before it is believed. */
const SETTLE_MS = 3000;

/** @typedef {{ url: string, status: number, page: boolean }} Reply */

export function listeningPorts() {
  return ["/proc/net/tcp", "/proc/net/tcp6"]
    .filter((path) => existsSync(path))
    .flatMap((path) => readFileSync(path, "utf8").split("\n"))
    .map((line) => line.trim().split(/\s+/))
    .filter((fields) => fields[3] === LISTENING)
    .map((fields) => parseInt(fields[1]?.split(":")[1] ?? "", 16));
}

/**
 * Runs the command, and waits until the app answers, has ended, or has had its time.
 * @param {string} command
 * @param {number} seconds
 */
export async function startApp(command, seconds) {
  const taken = listeningPorts();
  const app = spawn("bash", ["-o", "pipefail", "-c", "--", command], { stdio: "inherit", detached: true });
  const hasEnded = () => app.exitCode !== null || app.signalCode !== null;
  const found = await findApp({
    port: Number(process.env.PORT),
    taken,
    deadline: Date.now() + seconds * 1000,
    hasEnded,
  });
  return { ...found, hasEnded, exitCode: app.exitCode ?? (app.signalCode ? 1 : null) };
}

/**
 * Waits for the app to answer at `port`, or at any other that is not among `taken`.
 * @param {{ port: number, taken: number[], deadline: number, hasEnded: () => boolean }} app
 * @returns {Promise<{ reply: Reply | null, listened: boolean }>}
 */
async function findApp({ port, taken, deadline, hasEnded }) {
  let listened = false;
  let giveUpAt = deadline;
  for (;;) {
    const ports = listeningPorts().filter((open) => !taken.includes(open));
    listened ||= ports.length > 0;
    const expected = ports.includes(port) ? await ask(port) : null;
    if (expected && expected.status < 500) return { reply: expected, listened };

    const reply = expected ?? bestOf(await Promise.all(ports.filter((open) => open !== port).map(ask)));
    if (reply || hasEnded()) giveUpAt = Math.min(giveUpAt, Date.now() + SETTLE_MS);
    if (Date.now() >= giveUpAt) return { reply, listened };
    await sleep(POLL_MS);
  }
}

/**
 * A development server may open further ports, for reloading or debugging.
 * @param {(Reply | null)[]} replies
 */
function bestOf(replies) {
  const answers = replies.filter((reply) => reply !== null);
  return answers.sort((a, b) => Number(b.page) - Number(a.page) || a.status - b.status)[0] ?? null;
}

/** @param {number} port */
async function ask(port) {
  for (const host of ["127.0.0.1", "[::1]"]) {
    const url = `http://${host}:${port}/`;
    const response = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(REQUEST_MS) }).catch(
      () => null,
    );
    if (!response) continue;
    await response.body?.cancel().catch(() => null);
    return { url, status: response.status, page: response.headers.get("content-type")?.includes("html") ?? false };
  }
  return null;
}
