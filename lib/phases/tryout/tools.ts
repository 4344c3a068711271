import { existsSync } from "node:fs";
import { join } from "node:path";
import { checkLaunch } from "@/lib/checks/check-shell";
import type { WebApp } from "@/lib/checks/detect-app";
import type { Launch, Session } from "@/lib/sessions/session";
import { packageFolder } from "@/lib/platform/package-folder";

export const TOOLS = "/opt/tryout";
export const APP_PORT = 4310;

const SCRIPTS = ["browser.mjs", "find-app.mjs", "serve.mjs", "visit.mjs"];
const FONT_SETTINGS = "/etc/fonts";

/** `command` is one of our scripts, which starts the app. It gets the tools that a check has, and its output is shown. */
export function appLaunch({ directory }: WebApp, command: string): Launch {
  return { ...checkLaunch({ directory, command }, { PORT: String(APP_PORT), BROWSER: "none" }), shown: true };
}

/** The same session, with Playwright and our scripts read-only in every launch. Chromium is the system's own. */
export function withTools(session: Session): Session {
  const tools = [
    ...SCRIPTS.map((name) => ({
      source: join(process.cwd(), "lib/phases/tryout/inside", name),
      target: `${TOOLS}/${name}`,
    })),
    { source: packageFolder("playwright-core"), target: `${TOOLS}/node_modules/playwright-core` },
    ...(existsSync(FONT_SETTINGS) ? [{ source: FONT_SETTINGS, target: `${TOOLS}/fonts` }] : []),
  ];
  return { ...session, start: (launch) => session.start({ ...launch, mounts: [...(launch.mounts ?? []), ...tools] }) };
}
