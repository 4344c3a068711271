import { type Browser, chromium, type Page } from "playwright-core";
import { findChromium } from "@/scripts/support/programs";
import type { Measure } from "../measure";
import { atOnce, printing, untilLine, watchLines } from "../support/lines";
import type { Product } from "../support/product";
import { median, rounded, sample } from "../support/statistics";
import { type Team, withTeam } from "../support/team";

const LENGTHS = [50_000, 500_000];
const OPENINGS = 5;

interface Timing {
  lines: number;
  first: number;
  usual: number;
}

export const longLog: Measure = {
  name: "long-log",
  title: "Open a run of 50,000 lines and see its end, and the same at 500,000",
  method:
    `Chromium loads the Activity tab of a run whose check has printed that many lines, by its address. Timed from the ` +
    `start of navigation until the last line is painted within its lane. The worse of the two medians of ${OPENINGS}, ` +
    `in a tab that has been there once, so that scripts are cached. No answer of the API ever is.`,
  unit: "s",
  target: { atMost: 1 },
  peer: "not reached in 52 s",
  async take(shared) {
    const product = await shared();
    const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
    try {
      const timings: Timing[] = [];
      for (const lines of LENGTHS) timings.push(await timeOpenings(product, browser, lines));
      return { value: Math.max(...timings.map(({ usual }) => usual)), detail: timings.map(describe).join(" ") };
    } finally {
      await browser.close();
    }
  },
};

function describe({ lines, first, usual }: Timing): string {
  return `${lines} lines took ${rounded(usual)} s, and ${rounded(first)} s in a new browser with an empty cache.`;
}

function timeOpenings(product: Product, browser: Browser, lines: number): Promise<Timing> {
  return withTeam(product, printing(atOnce(lines)), async (team) => {
    const { id } = await team.startRun();
    const watcher = await watchLines(team, id);
    await untilLine(lines, watcher).finally(watcher.close);
    await team.until(id, ({ triage }) => triage !== null);
    const page = await browser.newPage({ baseURL: product.url, viewport: { width: 1440, height: 900 } });
    await signIn(page, team);

    async function open(): Promise<number> {
      await page.goto(`/runs/${id}?tab=activity`, { waitUntil: "commit" });
      await page.waitForFunction(showsEnd, `line ${lines}\n`);
      const paintedAt = await page.evaluate(
        () => new Promise<number>((resolve) => setTimeout(() => resolve(performance.now()))),
      );
      await page.goto("/api/health");
      return paintedAt / 1000;
    }

    const timing = { lines, first: await open(), usual: median(await sample(OPENINGS, open)) };
    await page.close();
    return timing;
  });
}

/** Runs in the page, before each frame. */
function showsEnd(lastLine: string): boolean {
  const output = [...document.querySelectorAll("pre")].find(({ textContent }) => textContent.endsWith(lastLine));
  if (!output) return false;
  const { left, bottom } = output.getBoundingClientRect();
  return document.elementFromPoint(left + 30, bottom - 8) === output;
}

async function signIn({ request }: Page, { account }: Team): Promise<void> {
  const { csrfToken } = (await (await request.get("/api/auth/csrf")).json()) as { csrfToken: string };
  await request.post("/api/auth/callback/credentials", { form: { ...account, csrfToken, json: "true" } });
}
