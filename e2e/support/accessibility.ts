import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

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
  // Legacy mode opens no second page, and describing each element that passes would take longer than the rules.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await axe.analyze();
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
  );
  expect.soft(faults, `Accessibility of ${name ?? page.url()}`).toEqual([]);
}
