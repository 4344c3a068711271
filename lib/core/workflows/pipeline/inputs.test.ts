import { expect, test } from "vitest";
import { sectionErrors } from "./inputs";

test("a required section is a heading of any level and case, and neither a mention nor a line of code", () => {
  const role = { required_sections: ["Design", "Test plan", "Risks", "Cost"] };
  const output = "# **design**\n\n### 2. Test Plan:\n\nRisks are few.\n\n```\n## Cost\n```\n";

  expect(sectionErrors(role, output)).toEqual([
    expect.stringContaining("## Risks"),
    expect.stringContaining("## Cost"),
  ]);
});

test("a required section may be written with inline marks, or with its own #", () => {
  expect(sectionErrors({ required_sections: ["The `api`", "## Risks"] }, "## The `api`\n\n## Risks\n")).toEqual([]);
});
