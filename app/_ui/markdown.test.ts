import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "./markdown";

const render = (text) => renderToStaticMarkup(createElement(Markdown, null, text));

test("HTML is shown as text", () => {
  expect(render("Use <script>alert(1)</script> here")).toContain("Use &lt;script&gt;alert(1)&lt;/script&gt; here");
});

test("an image is named and never loaded", () => {
  const html = render("![a chart](https://example.com/chart.png?secret=1)");

  expect(html).toContain("[a chart]");
  expect(html).not.toContain("example.com");
});

test("only web and mail addresses become links", () => {
  const html = render("[docs](https://example.com) [script](javascript:alert(1)) [ours](/api/auth/signout)");

  expect(html.match(/href="[^"]*"/g)).toEqual(['href="https://example.com"']);
  expect(html).toContain("script ours");
});
