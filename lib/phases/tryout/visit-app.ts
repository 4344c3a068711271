import { text } from "node:stream/consumers";
import { z } from "zod";
import { readOutput } from "@/lib/checks/check-output";
import type { WebApp } from "@/lib/checks/detect-app";
import { parseJson } from "@/lib/checks/parse-json";
import type { AppVisit } from "@/lib/core/milestones/app-visit";
import { shellQuote } from "@/lib/core/text";
import { OUR_NODE } from "@/lib/sessions/sandbox/driver";
import type { Session } from "@/lib/sessions/session";
import { isPng, MAX_SCREENSHOT_BYTES } from "../png";
import { appLaunch, TOOLS } from "./tools";

const RESULT_PATH = "/tmp/visit.json";
/** For the last request and the screenshots, on top of the app's own time. */
const BROWSER_SECONDS = 180;
const MAX_RESULT_BYTES = 3 * MAX_SCREENSHOT_BYTES;

/** The app shares a sandbox with the script that writes this, so none of it is taken on trust. */
const resultSchema = z.object({
  reply: z.object({ url: z.url().max(40), status: z.int() }).nullable(),
  listened: z.boolean(),
  exitCode: z.int().min(0).max(255).nullable(),
  screenshots: z.partialRecord(z.enum(["desktop", "phone"]), z.string()),
  browserError: z.string().max(300).nullable(),
});
const NO_RESULT = { reply: null, listened: false, exitCode: null, screenshots: {}, browserError: null };

export interface Visit extends AppVisit {
  screenshots: { name: string; png: Buffer }[];
}

/** Starts the app in a session `withTools`, asks it for `/`, takes screenshots, and stops it. */
export async function visitApp(
  session: Session,
  app: WebApp,
  { seconds, onOutput }: { seconds: number; onOutput: (text: string) => void | Promise<void> },
): Promise<Visit> {
  const visit = `${OUR_NODE} ${TOOLS}/visit.mjs ${shellQuote(app.command)} ${seconds} ${RESULT_PATH}`;
  const command = `rm -rf ${RESULT_PATH}; timeout -s KILL ${seconds + BROWSER_SECONDS} ${visit}`;
  const running = await session.start(appLaunch(app, command));
  running.stderr.resume();
  const [output] = await Promise.all([readOutput(running.stdout, onOutput), running.exited]);

  const result = await readResult(session);
  const screenshots = Object.entries<string>(result.screenshots)
    .map(([name, base64]) => ({ name, png: Buffer.from(base64, "base64") }))
    .filter(({ png }) => isPng(png));
  return { ...result, screenshots, seconds, output: output.evidence, overrun: running.overrun?.() };
}

async function readResult(session: Session): Promise<z.infer<typeof resultSchema>> {
  const reader = await session.start({
    command: "timeout",
    args: ["30", "head", "-c", String(MAX_RESULT_BYTES), RESULT_PATH],
  });
  reader.stderr.resume();
  const [json, exitCode] = await Promise.all([text(reader.stdout), reader.exited]);
  if (exitCode === null) throw new DOMException("The visit was stopped.", "AbortError");
  return resultSchema.safeParse(parseJson(json)).data ?? NO_RESULT;
}
