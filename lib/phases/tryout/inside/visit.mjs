// Runs inside a sandbox: starts the app, waits for it, takes screenshots, and writes what it saw to a file.
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { findApp, listeningPorts } from "./find-app.mjs";

const SCREENS = { desktop: { width: 1280, height: 800 }, phone: { width: 390, height: 844 } };
const QUIET_NETWORK_MS = 5000;

const [command = "", seconds, resultPath = ""] = process.argv.slice(2);

const taken = listeningPorts();
const app = spawn("bash", ["-o", "pipefail", "-c", "--", command], { stdio: "inherit", detached: true });
const { reply, listened } = await findApp({
  port: Number(process.env.PORT),
  taken,
  deadline: Date.now() + Number(seconds) * 1000,
  hasEnded: () => app.exitCode !== null || app.signalCode !== null,
});
const exitCode = app.exitCode ?? (app.signalCode ? 1 : null);

/** @type {Record<string, string>} */
const screenshots = {};
const browserError = reply && (await photograph(reply.url).then(() => null, firstLine));

writeFileSync(resultPath, JSON.stringify({ reply, listened, exitCode, screenshots, browserError }));
// The sandbox ends with this process, and the app with it.
process.exit(0);

/** @param {string} url */
async function photograph(url) {
  const { launchBrowser } = await import("./browser.mjs");
  const browser = await launchBrowser();
  for (const [name, viewport] of Object.entries(SCREENS)) {
    const page = await browser.newPage({ viewport, isMobile: name === "phone" });
    page.on("pageerror", (error) => console.log(`[The page threw, on a ${name}: ${firstLine(error)}]`));
    await page.goto(url);
    // A page that polls is never quiet, and is worth a picture all the same.
    await page.waitForLoadState("networkidle", { timeout: QUIET_NETWORK_MS }).catch(() => null);
    screenshots[name] = (await page.screenshot()).toString("base64");
  }
}

/** @param {Error} error */
function firstLine(error) {
  return error.message.split("\n")[0]?.slice(0, 300);
}
