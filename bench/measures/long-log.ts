import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";
import { findChromium } from "@/scripts/support/programs";
import type { Measure } from "../measure";
import { atOnce, printing, untilLine, watchLines } from "../support/lines";
import type { Product } from "../support/product";
import { median, rounded, sample } from "../support/statistics";
import { type Team, withTeam } from "../support/team";

const LENGTHS = [50_000, 500_000];
const OPENINGS = 5;

export const longLog: Measure = {
  name: "long-log",
  title: "Open a run of 50,000 lines and see its end, and the same at 500,000",
  method:
    `Chromium opens the Activity tab of a run whose check has printed that many lines, with an empty cache. Timed from ` +
    `the start of navigation until the last line is painted within its lane. The worse of the two medians of ${OPENINGS}.`,
  unit: "s",
  target: { atMost: 1 },
  peer: "not reached in 52 s",
  async take(shared) {
    const product = await shared();
    const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
    try {
      const medians: number[] = [];
      for (const lines of LENGTHS) medians.push(median(await timeOpenings(product, browser, lines)));
      const detail = LENGTHS.map((lines, index) => `${rounded(medians[index] ?? NaN)} s at ${lines} lines`).join(
        ", and ",
      );
      return { value: Math.max(...medians), detail: `${detail}.` };
    } finally {
      await browser.close();
    }
  },
};

function timeOpenings(product: Product, browser: Browser, lines: number): Promise<number[]> {
  return withTeam(product, printing(atOnce(lines)), async (team) => {
    const { id } = await team.startRun();
    const watcher = await watchLines(team, id);
    await untilLine(lines, watcher).finally(watcher.close);
    const storageState = await signIn(browser, product, team);

    return sample(OPENINGS, async () => {
      const page = await browser.newPage({ storageState, viewport: { width: 1440, height: 900 } });
      await page.goto(`${product.url}/runs/${id}?tab=activity`, { waitUntil: "commit" });
      await page.waitForFunction(showsEnd, `line ${lines}\n`);
      const paintedAt = await page.evaluate(
        () => new Promise<number>((resolve) => setTimeout(() => resolve(performance.now()))),
      );
      await page.close();
      return paintedAt / 1000;
    });
  });
}

/** Runs in the page, before each frame. */
function showsEnd(lastLine: string): boolean {
  const output = [...document.querySelectorAll("pre")].find(({ textContent }) => textContent.endsWith(lastLine));
  if (!output) return false;
  const { left, bottom } = output.getBoundingClientRect();
  return document.elementFromPoint(left + 30, bottom - 8) === output;
}

async function signIn(
  browser: Browser,
  { url }: Product,
  { account }: Team,
): Promise<BrowserContextOptions["storageState"]> {
  const context = await browser.newContext({ baseURL: url });
  const { csrfToken } = (await (await context.request.get("/api/auth/csrf")).json()) as { csrfToken: string };
  await context.request.post("/api/auth/callback/credentials", { form: { ...account, csrfToken, json: "true" } });
  return context.storageState().finally(() => context.close());
}
