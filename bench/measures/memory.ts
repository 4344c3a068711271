import { setTimeout as sleep } from "node:timers/promises";
import type { Measure } from "../measure";
import { usageByPart } from "../support/process-tree";
import { inScratchFolder, startProduct } from "../support/product";

const IDLE_SECONDS = 30;

export const memory: Measure = {
  name: "memory",
  title: "Idle memory, all processes (PSS)",
  method:
    `A copy of its own serves the sign-in page once, and is then left alone for ${IDLE_SECONDS} s. The sum of Pss in ` +
    "/proc/PID/smaps_rollup over npm and all its descendants: the launcher, the web app, the worker, Postgres and Redis.",
  unit: "MB",
  target: { atMost: 400 },
  peer: "706 MB",
  alone: true,
  take: () =>
    inScratchFolder(async (dataDir) => {
      const product = await startProduct(dataDir);
      try {
        const page = await fetch(product.url);
        await page.text();
        await sleep(IDLE_SECONDS * 1000);
        const parts = Object.entries(usageByPart(product.pid)).filter(([, { megabytes }]) => megabytes > 0);
        return {
          value: parts.reduce((sum, [, { megabytes }]) => sum + megabytes, 0),
          detail: `${parts.map(([name, { megabytes }]) => `${name} ${Math.round(megabytes)}`).join(", ")}.`,
          spoiled: !page.ok,
        };
      } finally {
        await product.stop();
      }
    }),
};
