import { after, narrating, write } from "@/lib/scripted-model/steps";
import { ALL_VENDORS, crewModel, crewOf, finish, PART_FILES, peerReview, signal } from "@/test/runs/harness/crew";
import { aLatch, done, HONEST_MODEL, MULTIPLY, plan, task, trivial } from "@/test/runs/harness/fixture";
import { expectAccessible } from "./support/accessibility";
import { AGENTS_AT_WORK } from "./support/runs";
import { button, group, openTab } from "./support/screens";
import { expect, test } from "./support/test";

const FINDING = "Test a negative <b>factor</b> too.";

test("a task is given to a crew, whose three lanes freeze for Review now and show the verdicts", async ({
  page,
  aRun,
}) => {
  const [verdict, end] = [aLatch(), aLatch()];
  const working = (part) => [
    narrating(`I am writing the ${part}.`, write(PART_FILES[part])),
    signal("progress", `The ${part} is drafted.`),
    after(end.opened, signal("complete", `The ${part} is finished.`)),
    done(),
  ];
  const model = crewModel({
    triage: HONEST_MODEL.triage,
    planner: () => [plan(task("T1", { title: "Add multiply" }))],
    crew: crewOf({
      design: [working("design")],
      implementation: [working("implementation")],
      tests: [working("tests"), finish("tests")],
    }),
    peer_reviewer: ({ nth, vendor }) => [
      after(
        verdict.opened,
        nth < 3 && vendor === "anthropic" ? peerReview("concerns", ["tests", FINDING]) : peerReview("approved"),
      ),
    ],
  });
  const run = await aRun({ vendors: ALL_VENDORS, model, request: { autonomy: "standard" } });
  await run.reaches("waiting");
  await page.goto(run.path);
  await page
    .getByRole("button", { name: /T1 Add multiply$/ })
    .first()
    .click();
  await button(page, "Workflow: Solo").click();
  await page.getByRole("menuitem", { name: "Crew" }).click();
  await expect(button(page, "Workflow: Crew")).toBeVisible();
  await button(group(page, "Approval"), "Approve").click();
  await run.until(({ status }) => status === "running");

  await openTab(page, "Activity");
  const timeline = page.getByRole("log", { name: "Timeline" });
  await expect(timeline.getByText("is drafted.")).toHaveCount(3, AGENTS_AT_WORK);
  await expect(page.getByText("Line-up: All three.")).toBeVisible();
  await expect(group(page, "Design")).toContainText("Gemini CLI");
  await expect(group(page, "Tests and review")).toContainText("I am writing the tests.");
  await page.getByRole("button", { name: /^Write multiply/ }).click();
  await expect(page.getByRole("dialog")).toContainText("src/multiply.js exports multiply");
  await expectAccessible(page, "crew-assignment");
  await page.keyboard.press("Escape");

  await button(page, "Review now").click();
  await expect(page.getByText("Frozen", { exact: true })).toHaveCount(3, AGENTS_AT_WORK);
  await expectAccessible(page, "crew-frozen");
  verdict.open();
  const review = group(timeline, "Peer review 1");
  await expect(review).toContainText("Warn", AGENTS_AT_WORK);
  await expect(review).toContainText(`To Tests and review: ${FINDING}`);
  await expect(page.getByText("Frozen", { exact: true })).toHaveCount(0, AGENTS_AT_WORK);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page, "crew-warned");

  end.open();
  await run.reaches("verified");
  await page.goto(run.path);
  await page
    .getByRole("button", { name: /T1 Add multiply$/ })
    .first()
    .click();
  await button(page, "Crew: All three, 2 peer reviews").click();
  await expect(group(timeline, "Peer review 2")).toContainText("Continue");
  await expectAccessible(page, "crew-done");
  await page.setViewportSize({ width: 390, height: 844 });
  const rightEdges = (all) => all.map((element) => element.getBoundingClientRect().right);
  const controls = page.getByRole("tab").or(page.getByRole("banner").getByRole("button"));
  expect(Math.max(...(await controls.evaluateAll(rightEdges)))).toBeLessThanOrEqual(390);
  await timeline.scrollIntoViewIfNeeded();
  await expectAccessible(page, "crew-phone");
});

test("Review now freezes a solo executor too, and another vendor's finding reaches it", async ({ page, aRun }) => {
  const verdict = aLatch();
  const run = await aRun({
    vendors: ["anthropic", "openai"],
    model: {
      triage: trivial,
      executor: ({ prompt }) =>
        prompt.includes(FINDING) ? [done()] : [write(MULTIPLY), after(aLatch().opened, done())],
      peer_reviewer: () => [after(verdict.opened, peerReview("concerns", ["executor", FINDING]))],
    },
  });
  await page.goto(`${run.path}?tab=activity`);
  await run.until(() => run.model.sessions("executor")[0]?.turns === 2);
  await button(page, "Review now").click();
  await expect(group(page, "Executor")).toContainText("Frozen", AGENTS_AT_WORK);
  await expectAccessible(page, "solo-frozen");

  verdict.open();
  await run.reaches("verified");
  expect(run.model.sessions("peer_reviewer")).toMatchObject([
    { vendor: "openai", prompt: expect.stringContaining("export const multiply") },
  ]);
});
