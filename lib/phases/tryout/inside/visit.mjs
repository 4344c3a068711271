// Runs inside a sandbox: starts the app, waits for it, takes screenshots, and writes what it saw to a file.
import { writeFileSync } from "node:fs";
import { startApp } from "./find-app.mjs";

const SCREENS = { desktop: { width: 1280, height: 800 }, phone: { width: 390, height: 844 } };
const QUIET_NETWORK_MS = 5000;

const [command = "", seconds, resultPath = ""] = process.argv.slice(2);

const { reply, listened, exitCode } = await startApp(command, Number(seconds));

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
