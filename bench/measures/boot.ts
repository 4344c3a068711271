import type { Measure } from "../measure";
import { inScratchFolder, startProduct } from "../support/product";
import { median, rounded, sample, spreadOf } from "../support/statistics";

const STARTS = 5;

export const boot: Measure = {
  name: "boot",
  title: "Start → healthy, already built",
  method:
    `From just before \`npm start\` until /api/health answers 200, asked every 50 ms. The median of ${STARTS} starts ` +
    "on one data folder, after a first that makes its database.",
  unit: "s",
  target: { atMost: 4 },
  peer: "10.1 s",
  alone: true,
  take: () =>
    inScratchFolder(async (dataDir) => {
      const [first = NaN, ...times] = await sample(1 + STARTS, async () => {
        const began = performance.now();
        const product = await startProduct(dataDir);
        const seconds = (performance.now() - began) / 1000;
        await product.stop();
        return seconds;
      });
      return { value: median(times), detail: `${spreadOf(times, "s")}. The first start took ${rounded(first)} s.` };
    }),
};
