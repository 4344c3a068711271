import { expect, test } from "vitest";
import { httpsUrlOf } from "./submodules";

test.each([
  ["../library.git", "https://example.com/team/library.git"],
  ["./library", "https://example.com/team/app.git/library"],
  ["git@example.com:team/library.git", "https://example.com/team/library.git"],
  ["ssh://git@example.com:2222/team/library.git", "https://example.com/team/library.git"],
  ["https://name:password@example.com/library.git", "https://example.com/library.git"],
  ["file:///srv/library.git", null],
  ["/srv/library.git", null],
  ["--upload-pack=x", null],
  ["", null],
])("the submodule address %j is fetched from %s", (address, url) => {
  expect(httpsUrlOf(address, "https://example.com/team/app.git")).toBe(url);
});
