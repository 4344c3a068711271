import { Refusal } from "@/scripts/support/refusal";
import type { Figure, Measure } from "./measure";
import { ON_REQUEST, TABLE } from "./measures";
import { describeMachine, describeTaken, type Taken } from "./report";
import { inScratchFolder, type Product, startProduct } from "./support/product";

/** Without names, those of the table. */
export function chooseMeasures(names: string[]): Measure[] {
  if (names.length === 0) return TABLE;
  const all = [...TABLE, ...ON_REQUEST];
  return names.map((name) => {
    const found = all.find((measure) => measure.name === name);
    if (found) return found;
    throw new Refusal(`There is no measure "${name}". There are: ${all.map((measure) => measure.name).join(", ")}.`);
  });
}

/** Prints each method and figure as it goes. */
export function takeMeasures(measures: Measure[]): Promise<Taken[]> {
  console.log(`Measuring on ${describeMachine()}.\n`);
  return inScratchFolder(async (dataDir) => {
    let shared: Promise<Product> | undefined;
    async function stopShared(): Promise<void> {
      await (await shared?.catch(() => undefined))?.stop();
      shared = undefined;
    }

    const taken: Taken[] = [];
    for (const measure of measures) {
      if (measure.alone) await stopShared();
      console.log(`${measure.name}: ${measure.title}`);
      const figure = await measure.take(() => (shared ??= startProduct(dataDir))).catch(notMeasured);
      taken.push({ measure, figure });
      console.log(describeTaken({ measure, figure }));
    }
    await stopShared();
    return taken;
  });
}

function notMeasured(error: unknown): Figure {
  return { value: NaN, detail: error instanceof Error ? error.message : String(error) };
}
