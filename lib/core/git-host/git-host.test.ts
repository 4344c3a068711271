import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { aPlan, aTask } from "@/test/core/answers";
import { PlayedRun } from "@/test/core/played-run";
import { aChange, aMetCriterion, reportFacts } from "@/test/core/report-facts";
import { buildReport } from "../report/build-report";
import { reportAsMarkdown } from "../report/markdown";
import { apiUrlOf, issueAt, kindOf, repositoryAt } from "./addresses";
import { labellingIn } from "./label-event";
import { commitStatusOf, MAX_BODY_BYTES, pullRequestText } from "./pull-request-text";

const LINK = "https://proofline.test/runs/run?tab=report";
const aReport = (facts) => buildReport(reportFacts(facts));

test.each([
  ["https://github.com/team/site.git", "github", "github", "https://api.github.com"],
  ["https://team.ghe.com/team/site/", "github", "github", "https://api.team.ghe.com"],
  ["https://github.com.example.com:8443/team/site", null, "github", "https://github.com.example.com:8443/api/v3"],
  ["https://example.com/git/team/site.git", null, "gitea", "https://example.com/git/api/v1"],
])("the API of %s follows from its address", (address, known, kind, api) => {
  const repository = repositoryAt(address);
  expect([repository.owner, repository.name, kindOf(repository), apiUrlOf(kind, repository)]).toEqual([
    "team",
    "site",
    known,
    api,
  ]);
});

test("only a brief that is an issue's address and nothing else is one", () => {
  const issue = "https://example.com/team/site.js/issues/12";
  expect(issueAt(` ${issue}/?a=b#c\n`)).toEqual({
    repository: { site: "https://example.com", owner: "team", name: "site.js" },
    number: 12,
  });
  for (const brief of [
    `Fix ${issue}`,
    `${issue} please`,
    `${issue}x`,
    `${issue}3456789012`,
    "https://example.com/issues/1",
  ])
    expect(issueAt(brief)).toBeNull();
});

describe("a pull request's body", () => {
  test("is the whole report where that fits, and closes its issue only when verified", () => {
    const report = aReport({ criteria: [aMetCriterion("C1", { command: "npx @scope/tool #1" })] });
    expect(pullRequestText(report, LINK, 7).body).toBe(
      `Closes #7.\n\n[The whole report, with its evidence](${LINK})\n\n${reportAsMarkdown(report)}`,
    );
    expect(pullRequestText(aReport({ run: { status: "unverified" } }), LINK, 7).body).toMatch(/^Work on #7\./);
  });

  test("of a verified run with a 200 KB report is a summary with the verdict, what is not proven and a link", () => {
    const report = aReport({
      criteria: [aMetCriterion("C1")],
      tasks: [{ id: "T9", title: "Translate", status: "skipped", skipReason: "No words yet.", agreedTests: [] }],
      changes: Array.from({ length: 4000 }, (_, index) => aChange(`src/generated/module-${index}.js`)),
    });
    expect(reportAsMarkdown(report).length).toBeGreaterThan(200_000);

    const { body } = pullRequestText(report, LINK, null);
    for (const kept of [LINK, "**Verified at eeeeeee", "T9: Translate — Skipped. No words yet.", "Files changed: 4000"])
      expect(body).toContain(kept);
    expect(body.length).toBeLessThan(1000);
  });

  test.each(["語", "@a", "<", "👩‍👩‍👧"])(
    "stays within the limit when thousands of things are not proven, in %s",
    (unit) => {
      const text = unit.repeat(400);
      const criteria = Array.from({ length: 1000 }, (_, id) => aMetCriterion(`C${id}`, { text, verdict: "fail" }));
      const { body } = pullRequestText(aReport({ criteria, run: { status: "unverified", title: text } }), LINK, 1);
      expect(new TextEncoder().encode(body).length).toBeLessThanOrEqual(MAX_BODY_BYTES);
      expect(body).toMatch(/Not verified[^]*## Not proven[^]*And \d+ others\.\n\n## Criteria/);
    },
  );

  test("mentions nobody and closes nothing, whatever people and agents wrote", () => {
    const pieces = [
      "@name",
      "fixes ",
      "Closes: ",
      "#12",
      "GH-3",
      "!4",
      "a/b#5",
      "https://host/a/b/issues/6",
      "```sh",
      "```",
      "\n",
      " ",
      "\\",
      "&#64;x",
      "\u2028",
    ];
    const written = fc
      .array(fc.constantFrom(...pieces), { minLength: 1, size: "medium" })
      .map((parts) => parts.join(""));
    const property = fc.property(written, fc.boolean(), (text, isLong) => {
      const facts = {
        run: { title: text },
        brief: isLong ? text + "a".repeat(70_000) : text,
        changes: [aChange(text)],
      };
      const said = (command) => {
        const { title, body } = pullRequestText(
          aReport({ ...facts, criteria: [aMetCriterion("C1", { text, command })] }),
          LINK,
          null,
        );
        return `${title}\n${body}`;
      };
      expect(said("true")).not.toMatch(/@\w|[#!]\d|\bGH-\d|\/issues\/\d/);
      expect(said(text)).not.toMatch(/\b(fixes|closes):? +(#|!|GH-|a\/b#|https:\/\/host\/a\/b\/issues\/)\d/i);
    });
    fc.assert(property, { seed: 10, numRuns: 200 });
  });
});

test("only a verified run's commit status is a success", () => {
  const states = ["verified", "unverified", "cancelled", "running"].map(
    (status) => commitStatusOf(aReport({ run: { status } }), LINK).state,
  );
  expect(states).toEqual(["success", "failure", "failure", "pending"]);
});

test("only putting the label on an open issue of the upstream counts", () => {
  const [ours, other] = [{ name: "Proofline" }, { name: "bug" }];
  const issue = { number: 1, state: "open", title: "Search", body: null, updated_at: "2030-01-01T00:00:00+01:00" };
  const counts = (event) =>
    labellingIn(
      { action: "labeled", issue, sender: { login: "lead" }, repository: { full_name: "Team/Site" }, ...event },
      repositoryAt("https://example.com/team/site"),
    ) !== null;
  const changed = (...labels) => ({ action: "label_updated", issue: { ...issue, labels } });

  expect([{ label: ours }, changed(other, ours)].map(counts)).toEqual([true, true]);
  expect(
    [
      { label: other },
      { label: ours, action: "unlabeled" },
      { label: ours, repository: { full_name: "team/other" } },
      { label: ours, issue: { ...issue, state: "closed" } },
      { label: ours, issue: { ...issue, pull_request: {} } },
      changed(other),
      { label: other, issue: { ...issue, labels: [ours, other] } },
    ].filter(counts),
  ).toEqual([]);
});

test("a plan that changes workflow files is warned of before it is approved, if the project has an upstream", () => {
  const warnings = (hasUpstream, path) => {
    const plan = aPlan(aTask("T1", { expected_files: [path] }));
    const { leadSaid } = new PlayedRun({ autonomy: "standard", plan, settings: { hasUpstream } }).until();
    return leadSaid.filter((text) => text.includes(".github/workflows/")).length;
  };
  expect(warnings(true, ".github/workflows/test.yml")).toBe(1);
  expect(warnings(false, ".github/workflows/test.yml") + warnings(true, ".github/CODEOWNERS")).toBe(0);
});
