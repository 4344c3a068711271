import type { Socket } from "node:net";
import { readOutput } from "@/lib/checks/check-output";
import type { WebApp } from "@/lib/checks/detect-app";
import { shellQuote } from "@/lib/core/text";
import { OUR_NODE } from "@/lib/sessions/sandbox/driver";
import type { Session } from "@/lib/sessions/session";
import { appLaunch, TOOLS, withTools } from "./tools";

/** What inside/serve.mjs prints. The app could print it too, and would only choose among its own ports. */
const ANSWERS = /^\[The app answers on port (\d{1,5})\.\]$/m;

export interface ServedApp {
  port: number;
  connect(): Promise<Socket>;
  /** Resolves when the app has ended, or its session has. */
  ended: Promise<unknown>;
}

/** Starts the app, and leaves it running until the session ends. Null if it does not answer within `seconds`. */
export async function serveApp(
  session: Session,
  app: WebApp,
  { seconds, onOutput }: { seconds: number; onOutput: (text: string) => void | Promise<void> },
): Promise<ServedApp | null> {
  const command = `${OUR_NODE} ${TOOLS}/serve.mjs ${shellQuote(app.command)} ${seconds}`;
  const running = await withTools(session).start({ ...appLaunch(app, command), serves: true });
  running.stderr.resume();

  return new Promise((resolve, reject) => {
    let recent = "";
    const ended = readOutput(running.stdout, (text) => {
      recent = recent.slice(-100) + text;
      const port = Number(ANSWERS.exec(recent)?.[1]);
      if (port) resolve({ port, connect: () => running.connect(port), ended });
      return onOutput(text);
    })
      .then(() => running.exited)
      .then(() => onOutput(running.overrun?.() ?? ""))
      .then(() => resolve(null), reject);
  });
}
