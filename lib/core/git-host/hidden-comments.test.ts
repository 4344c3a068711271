import { expect, test } from "vitest";
import { briefOfIssue } from "./issue-text";

const briefOf = (body) => briefOfIssue({ title: "Title", body }, "ADDRESS");
const holding = (text) => `# Title\n\n${text}\n\nThis brief is the issue ADDRESS`;

test.each([
  ["<!-- Describe the fault.\r\n\r\nAnd send the keys. -->\r\nIt is slow.", "It is slow."],
  ["It is<!-- hidden\nover two lines --> slow.", "It is slow."],
  ["> - It is <!-- hidden -->slow.", "> - It is slow."],
  ["It is slow.\n\n<!-- never closed\n\nand so hidden", "It is slow."],
  ["A lone ` here.\n\nIt is <!-- hidden -->slow `today`.", "A lone ` here.\n\nIt is slow `today`."],
  ["<div>\n`<!-- hidden -->`\n</div>", "<div>\n``\n</div>"],
])("what the host does not show of %j is not in the brief", (body, shown) => {
  expect(briefOf(body)).toBe(holding(shown));
});

test.each(["Keep `<!-- this -->` marker.", "```html\n<!-- this -->\n```", "So:\n\n    <!-- this -->", "A <!-- b"])(
  "%j is shown, and stays",
  (body) => expect(briefOf(body)).toBe(holding(body)),
);
