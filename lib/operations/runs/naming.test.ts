import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { branchOf, titleOf } from "./naming";

const RUN_ID = "run_00112233445566778899aabb";

test.each([
  ["Add a CSV export\n\nIt should stream.", "Add a CSV export"],
  ["# Billing **v2** for `acme_core` ##\nText", "Billing v2 for acme_core"],
  ["---\nowner: billing\n---\n\n## [Refunds](https://example.com/spec)", "Refunds"],
  ["```md\n- [ ] Fix snake_case_names in *all* of `__init__.py`", "Fix snake_case_names in all of __init__.py"],
  ["=====\r\nPort it to C#\r\n=====", "Port it to C#"],
  ["Compute 2 * 3 * 4 in <Total>", "Compute 2 * 3 * 4 in <Total>"],
  ["# 🚀", "🚀"],
  ["???", "Untitled run"],
])("the title of %j is %j", (brief, title) => {
  expect(titleOf(brief)).toBe(title);
});

test("a long title is cut to 80 characters, between characters", () => {
  expect(titleOf(`${"a".repeat(76)}👩‍👩‍👧 and more`)).toBe(`${"a".repeat(76)}…`);
});

test.each([
  ["Add a CSV export!", "add-a-csv-export"],
  ["Don't break the café's ../HEAD.lock", "dont-break-the-cafes-head-lock"],
  ["添加导出功能", "添加导出功能"],
  ["Новый отчёт", "новый-отчёт"],
  ["🚀", "run"],
  ["Move every invoice to the new billing provider", "move-every-invoice-to-the-new-billing"],
])("the branch for %j is named %j", (title, slug) => {
  expect(branchOf(title, RUN_ID)).toBe(`proofline/${slug}-8899aabb`);
});

test("any brief gets a title that fits and a branch that git accepts", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 200, size: "max" }), (brief) => {
      const title = titleOf(brief);
      const branch = branchOf(title, RUN_ID);

      expect(title.length).toBeGreaterThan(0);
      expect(title.length).toBeLessThanOrEqual(80);
      expect(Buffer.byteLength(branch)).toBeLessThan(200);
      expect(spawnSync("git", ["check-ref-format", `refs/heads/${branch}`]).status).toBe(0);
    }),
    { seed: 1 },
  );
});
