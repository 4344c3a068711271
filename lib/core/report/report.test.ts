import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { expect, test } from "vitest";
import { reportSchema } from "@/lib/contracts/report";
import { aChange, aMetCriterion, BASE, HEAD, reportFacts, someEvidence } from "@/test/core/report-facts";
import { buildReport } from "./build-report";
import { reportAsMarkdown } from "./markdown";

const reportOf = (fields) => reportSchema.parse(buildReport(reportFacts(fields)));
const aTask = (id, fields = {}) => ({
  key: id,
  id,
  title: "Index",
  status: "done",
  agreedTests: [],
  authors: [],
  ...fields,
});

test("a proven criterion, a guard and a person's word are told apart, and the verifier is marked as a model", () => {
  const ofC1 = { kind: "criterion", criterionId: "C1", command: "node /checks/C1.mjs" };
  const assessment = { verdict: "pass", finding: "It reads well.", commit: HEAD };
  const report = reportOf({
    run: { amendments: [{ criteria: [], files: ["C1.mjs"], reason: "A wrong port.", approvedBy: "Admin" }] },
    criteria: [
      aMetCriterion("C1"),
      aMetCriterion("C2", { before: "pass" }),
      aMetCriterion("C3", { decidedBy: "person", command: null, confirmedBy: "Owner", assessment }),
    ],
    evidence: [
      someEvidence({ ...ofC1, id: "red", commit: BASE, verdict: "fail" }),
      someEvidence({ ...ofC1, id: "green" }),
      someEvidence({ ...ofC1, id: "never merged", commit: "c".repeat(40) }),
    ],
  });

  expect(report.criteria).toMatchObject([
    { outcome: "proven", before: { id: "red" }, after: { id: "green" }, amended: true },
    { outcome: "guard", statement: expect.stringContaining("proves nothing new"), amended: false },
    { outcome: "confirmed", statement: expect.stringContaining("Confirmed by a person, Owner") },
  ]);
  expect(report.headline).toBe(
    "Verified at eeeeeee: 2 criteria passed the engine's checks, and a person confirmed 1 criterion.",
  );
  expect(reportAsMarkdown(report)).toMatch(/the verifier, a model.*C1.mjs, approved by Admin/s);
});

test("a run that is not verified says so first, and a pass on another commit proves nothing", () => {
  const report = reportOf({
    run: { status: "unverified" },
    criteria: [aMetCriterion("C1", { commit: BASE })],
    tasks: [aTask("T1"), aTask("T2", { status: "skipped", skipReason: "No longer needed." })],
    evidence: [someEvidence({ kind: "audit", standing: "not_proven", note: "Its service cannot be reached." })],
  });

  expect(reportAsMarkdown(report)).toMatch(/^# Add search\n\n\*\*Not verified/);
  expect(report.notProven.map(({ about, reason }) => [about, reason])).toEqual([
    ["criterion", "Its check has not passed at eeeeeee."],
    ["check", "Its service cannot be reached."],
    ["task", "Skipped. No longer needed."],
  ]);
});

test("it names inherited failures, flaky checks, changed tests, suppressions and allowed secrets", () => {
  const finding = { fingerprint: "f1", path: "test/key.pem", line: 1, rule: "private key", allowable: true };
  const report = reportOf({
    run: { agenda: { allowedSecrets: ["f1"], approvedTests: ["./test/planned.test.js"] } },
    secretFindings: new Map([["f1", finding]]).set("f2", { ...finding, fingerprint: "f2" }),
    tasks: [aTask("T1", { agreedTests: ["test/old.test.js"] })],
    evidence: [someEvidence({ id: "at the gate", flaky: true }), someEvidence({ id: "last", standing: "inherited" })],
    inheritedReports: new Map([["last", { tests: { failed: ["divides by zero"] }, diagnostics: null }]]),
    changes: [
      aChange("src/a.ts", { patch: "@@ -0,0 +1 @@\n+// @ts-nocheck\n" }),
      aChange("test/added.test.js", { status: "added" }),
      aChange("test/moved.test.js", { status: "renamed", oldPath: "test/old.test.js" }),
      aChange("test/planned.test.js"),
    ],
  });

  expect(report).toMatchObject({
    checks: [{ id: "last" }],
    inherited: [{ failures: ["divides by zero"] }],
    flaky: [{ id: "at the gate" }],
    tests: [{ agreed: null }, { agreed: "people" }, { agreed: "plan" }],
    suppressions: [{ path: "src/a.ts", line: 1 }],
    allowedSecrets: [finding],
  });
});

test("it says which tasks their own vendor reviewed, and counts overlapping work once", () => {
  const phase = (attemptId, kind, vendor, startedAt, endedAt) => {
    return { attemptId, kind, agent: { vendor }, startedAt, endedAt };
  };
  const { review, time } = reportOf({
    tasks: [aTask("T1", { authors: ["anthropic"] }), aTask("T2", { authors: ["openai", "anthropic"] })],
    mergedAttempts: ["T1", "T2"].map((taskKey) => ({ id: taskKey, taskKey })),
    phases: [
      phase("T1", "execute", "anthropic", 0, 300),
      phase("T2", "execute", "openai", 100, 200),
      phase("T1", "review", "openai", 250, 400),
      phase("T2", "review", "openai", 900, 1000),
      phase("failed", "execute", "google", null, null),
    ],
  });

  expect(review).toMatchObject({ authors: ["anthropic", "openai"], reviewers: ["openai"], sameVendorTasks: ["T2"] });
  expect(time).toMatchObject({ elapsedMs: 1000, workingMs: 500 });
});

test("whatever people and agents write, the Markdown keeps its shape and holds no HTML or image", () => {
  const shapeWith = (text) => {
    const assessment = { verdict: "pass", finding: text, commit: HEAD };
    const report = reportOf({
      run: { title: text },
      brief: text,
      criteria: [aMetCriterion("C1", { text, command: text, confirmedBy: text, assessment })],
      evidence: [someEvidence({ command: text, note: text, standing: "inherited" })],
      inheritedReports: new Map([["evidence", { tests: null, diagnostics: [text] }]]),
      changes: [aChange(text)],
    });
    // Raw HTML would be dropped, and take the last word with it.
    const options = { remarkPlugins: [remarkGfm], skipHtml: true, disallowedElements: ["a"], unwrapDisallowed: true };
    const html = renderToStaticMarkup(createElement(Markdown, options, reportAsMarkdown(report)));
    return html.match(/<\w+|last/g);
  };
  const pieces = [
    "<img src=x ",
    "<!--",
    ">",
    "![a](b)",
    "|",
    "\\",
    "`",
    "```",
    "\n",
    "\r",
    "# ",
    "- ",
    "1. ",
    "**",
    "_",
  ];
  const texts = fc.array(fc.constantFrom(...pieces, "http://a.example/", "www.a.example", "    ", "[^1]: ", "a"));

  const expected = shapeWith("last");
  fc.assert(
    fc.property(texts, (parts) => void expect(shapeWith(`${parts.join("")} last>`)).toEqual(expected)),
    { numRuns: 60 },
  );
});
