import { expect, test } from "vitest";
import { isNoWebApp, judgeVisit } from "./app-visit";

const aVisit = (fields) => ({
  reply: null,
  listened: false,
  exitCode: 1,
  output: "",
  seconds: 90,
  browserError: null,
  ...fields,
});
const answering = (status) => ({ reply: { url: "http://127.0.0.1:80/", status }, listened: true, exitCode: null });

test.each([
  ["answers 404", answering(404), false, "passes"],
  ["answers 500", answering(500), false, "blocks"],
  ["crashes", { output: "TypeError: x is not a function" }, false, "blocks"],
  ["never answers", { exitCode: null }, false, "blocks"],
  ["crashes, as it did on the base", {}, true, "not_proven"],
  ["has no database", { output: "Error: connect ECONNREFUSED 127.0.0.1:5432" }, false, "not_proven"],
  ["needs an outside host", { output: "getaddrinfo EAI_AGAIN api.example.com" }, false, "not_proven"],
])("the standing of an app that %s", async (_, fields, failsOnBase, standing) => {
  expect((await judgeVisit(aVisit(fields), async () => failsOnBase)).standing).toBe(standing);
});

test("without a browser the app still passes, and the evidence says what is missing", async () => {
  const visit = aVisit({ ...answering(200), browserError: "Chromium is not installed." });

  expect(await judgeVisit(visit, async () => false)).toMatchObject({
    standing: "passes",
    note: expect.stringContaining("Screenshots are missing: Chromium is not installed."),
  });
});

test("only a command that ends well without ever listening is no web app", () => {
  expect(isNoWebApp(aVisit({ exitCode: 0 }))).toBe(true);
  expect(isNoWebApp(aVisit({ exitCode: 0, listened: true }))).toBe(false);
  expect(isNoWebApp(aVisit({ exitCode: 1 }))).toBe(false);
});
