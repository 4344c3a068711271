import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect } from "@playwright/test";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Asks axe about the page as it stands. With PROOFLINE_SCREENSHOTS set to a folder, also saves `<name>.png` there. */
export async function expectAccessible(page, name?) {
  const folder = process.env.PROOFLINE_SCREENSHOTS;
  if (folder && name) await page.screenshot({ path: join(folder, `${name}.png`), animations: "disabled" });

  // Text that is still fading in would be judged by a colour that it does not keep.
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every(({ playState, effect }) => playState !== "running" || effect.getTiming().iterations === Infinity),
  );
  // Loading it again, or describing each element that passes, would take longer than the rules.
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE);
  const violations = await page.evaluate("axe.run({ resultTypes: ['violations'] }).then((found) => found.violations)");
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
  );
  expect.soft(faults, `Accessibility of ${name ?? page.url()}`).toEqual([]);
}
