import { after, answer, narrating, write } from "@/lib/scripted-model/steps";
import { aLatch, done, MULTIPLY, plan, suggestion, task } from "@/test/runs/harness/fixture";
import { expectAccessible } from "./support/accessibility";
import { clonedFiles } from "./support/git";
import { AGENTS_AT_WORK } from "./support/runs";
import { button, group, openTab } from "./support/screens";
import { expect, test } from "./support/test";

const QUESTION = "How is it going?";
const SMALL_CHANGE = "Call the parameters left and right.";
const LARGE_CHANGE = "We need a guide for users too.";
const STATUS = "The executor is writing multiply, and nothing has failed.";
const WORKED = "Arithmetic needs no library.";
const GAVE_UP = "Leaving the code to explain itself.";

const RENAMED = { "src/multiply.js": "export const multiply = (left, right) => left * right;\n" };
const GUIDE = { "GUIDE.md": "Call multiply with two numbers.\n" };
const CODE_TASK = task("T1", { title: "Add multiply" });
const GUIDE_TASK = task("T2", {
  title: "Write the guide",
  description: "Explain multiply in GUIDE.md.",
  depends_on: ["T1"],
  expected_files: ["GUIDE.md"],
  criteria: [],
});

const decision = (fields) => answer({ reasoning: "A person asked for it.", confidence: "high", ...fields });
const REPLIES = [
  decision({ action: "checkpoint", checkpoint_type: "informational", reply: STATUS }),
  decision({ action: "execute_task", task_id: "T1", retry_context: SMALL_CHANGE, reply: "I have told the executor." }),
  decision({
    action: "replan",
    replan_reason: "Users need a guide.",
    replan_direction: "Add a task for the guide.",
    failed_approaches: [GAVE_UP],
    affected_tasks: [],
    reply: "That needs a task of its own.",
  }),
];

/** Each latch holds an agent at a known point. The executor renames only when it is told to. */
const attentiveModel = ({ reply, apply, finish }) => ({
  lead: ({ nth, prompt }) => [after((nth === 0 ? reply : apply).opened, REPLIES[nth] ?? answer(suggestion(prompt)))],
  planner: ({ nth }) => [nth === 0 ? plan(CODE_TASK) : plan(CODE_TASK, GUIDE_TASK)],
  executor({ task: id, prompt }) {
    if (id === "T2") return [write(GUIDE), done()];
    const code = prompt.includes(SMALL_CHANGE) ? RENAMED : MULTIPLY;
    return [narrating("I am writing multiply.", write(code)), after(finish.opened, done())];
  },
  proposer: () => [
    answer({ milestone_complete: true, commit_message: "Add multiply", improvements: [], learnings: [WORKED] }),
  ],
});

test("the lead answers while agents work, and what people ask for reaches the code and the plan", async ({
  page,
  person,
  aRun,
}) => {
  const [reply, apply, finish] = [aLatch(), aLatch(), aLatch()];
  const run = await aRun({ model: attentiveModel({ reply, apply, finish }) });
  const chat = page.getByRole("log", { name: "Messages" });
  const message = (text) => chat.getByRole("article").filter({ hasText: text });

  async function send(text) {
    await page.getByLabel("Message to the lead").fill(text);
    await page.keyboard.press("Enter");
    await expect(message(text)).toBeVisible();
    await expect(page.getByLabel("Message to the lead")).toHaveValue("");
  }

  await page.goto(`${run.path}?tab=activity`);
  await expect(group(page, "Execute, T1")).toContainText("I am writing multiply.", AGENTS_AT_WORK);

  await test.step("a question is read, then answered, and the executor is left to work", async () => {
    await send(QUESTION);
    await expect(message(QUESTION)).toContainText("Read");
    reply.open();
    await expect(message(STATUS)).toContainText("Lead", AGENTS_AT_WORK);
    await expect(message(QUESTION)).toContainText("Answered");
    await expect(group(page, "Execute, T1")).toContainText("Thinking");
    expect(run.model.sessions("executor")).toHaveLength(1);
  });

  await test.step("two changes wait their turn, and are applied", async () => {
    await send(SMALL_CHANGE);
    await expect(message(SMALL_CHANGE)).toContainText("Read");
    await send(LARGE_CHANGE);
    await expect(message(LARGE_CHANGE)).toContainText("Queued");
    await expectAccessible(page, "chat");

    apply.open();
    for (const text of [SMALL_CHANGE, LARGE_CHANGE])
      await expect(message(text)).toContainText("Applied", AGENTS_AT_WORK);
    finish.open();
  });

  await test.step("both changes are in the delivered code", async () => {
    const { branch } = await run.reaches("verified");
    expect(await clonedFiles(run.project.cloneUrl, person.token, branch)).toMatchObject({ ...RENAMED, ...GUIDE });
  });

  await test.step("the plan has a second version, which says what changed", async () => {
    await openTab(page, "Plan");
    const panel = page.getByRole("tabpanel");
    const node = ({ title }) => panel.getByRole("button", { name: title });
    await node(GUIDE_TASK).click();
    await expect(panel).toContainText(GUIDE_TASK.description);
    await expect(panel).toContainText("Users need a guide.");
    const changes = panel.getByRole("list", { name: "What changed" }).getByRole("listitem");
    await expect(changes).toHaveText([/Added.*T2.*Write the guide/]);
    await expectAccessible(page, "plan");

    await page.getByLabel("Version of the plan").selectOption("Version 1");
    await expect(node(GUIDE_TASK)).toBeHidden();
    await expect(node(CODE_TASK)).toBeVisible();
  });

  await test.step("what the run learnt can be read, edited and deleted", async () => {
    await page.goto(`/orgs/${person.orgId}/learnings`);
    const learnings = page.getByRole("main").getByRole("listitem");
    const dialog = page.getByRole("dialog");
    await expect(learnings.filter({ hasText: WORKED })).toContainText("Worked");
    await expect(learnings.filter({ hasText: GAVE_UP })).toContainText("Given up");
    await expectAccessible(page, "learnings");

    await button(learnings.filter({ hasText: WORKED }), "Edit").click();
    await dialog.getByRole("textbox", { name: "Learning" }).fill("Plain operators are enough.");
    await button(dialog, "Save").click();
    await button(learnings.filter({ hasText: GAVE_UP }), "Delete").click();
    await button(page, "Delete learning").click();
    await expect(learnings).toHaveCount(1);

    await page.reload();
    await expect(learnings).toHaveText([/^Plain operators are enough\./]);
  });
});
