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
