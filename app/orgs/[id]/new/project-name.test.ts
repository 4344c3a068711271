import { expect, test } from "vitest";
import { suggestName } from "./project-name";

test.each([
  ["Build a URL shortener with an HTTP API.", "url-shortener"],
  ["# Team calendar\n\nIt shows who is away.", "team-calendar"],
  ["短链接服务", "短链接服务"],
  ["🎉", "project"],
])("the brief %j suggests the name %j", (brief, name) => {
  expect(suggestName(brief)).toBe(name);
});

test("an imported project is named after its repository", () => {
  expect(suggestName("Add a search page", "https://example.com/team/shop.web.git")).toBe("shop.web");
});
