import { write } from "@/lib/scripted-model/steps";
import { startMailServer } from "@/test/mail";
import { done, MULTIPLY, plan, task, testFile } from "@/test/runs/harness/fixture";
import { expectAccessible } from "./support/accessibility";
import { signedIn } from "./support/people";
import { startProduct } from "./support/product";
import { AGENTS_AT_WORK } from "./support/runs";
import { button, group } from "./support/screens";
import { expect, test as base } from "./support/test";

const PHONE = { width: 390, height: 844 };
const REQUEST = "Call these left and right.";
const RENAMED = "export const multiply = (left, right) => left * right;";
const TEST = { "test/multiply.test.js": testFile("multiply", "multiplies", "assert.equal(multiply(2, 3), 6)") };
const FIRST = task("T1", { title: "Add multiply", expected_files: Object.keys({ ...MULTIPLY, ...TEST }) });
const RENAME = task("T2", { title: "Rename the parameters", description: REQUEST, depends_on: ["T1"] });

/** The planner adds the renaming only if the comment reaches it, with the line that it is on. */
const MODEL = {
  planner({ prompt }) {
    const [, number] = /Comment (\d+), on src\/multiply\.js line 1 \(`export const multiply/.exec(prompt) ?? [];
    return [number ? plan(FIRST, { ...RENAME, addresses: [Number(number)] }) : plan(FIRST)];
  },
  executor: ({ task: id }) => [
    write(id === "T2" ? { "src/multiply.js": `${RENAMED}\n` } : { ...MULTIPLY, ...TEST }),
    done(),
  ],
};

/** A copy of the product of its own, which sends its mail to this test. */
const test = base.extend({
  async mail({}, provide) {
    const mail = await startMailServer();
    await provide(mail);
    await mail.stop();
  },
  async baseURL({ mail }, provide) {
    const product = await startProduct(mail.environment);
    await provide(product.url);
    await product.discard();
  },
});

/** Picks a word of an input method with Enter, which must leave it in the field and send nothing. */
async function expectEnterOnlyComposes(field) {
  const page = field.page();
  const browser = await page.context().newCDPSession(page);
  await field.focus();
  await browser.send("Input.imeSetComposition", { text: "へんこう", selectionStart: 4, selectionEnd: 4 });
  const submits = await field.evaluateHandle(({ form }) => {
    const seen = [];
    form.addEventListener("submit", () => seen.push("submit"));
    return seen;
  });
  await browser.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 13 });
  await browser.send("Input.insertText", { text: "変更" });
  await expect(field).toHaveValue("変更");
  expect(await submits.jsonValue()).toEqual([]);
  await field.clear();
}

test("two people review a run together: one is invited, asks for a change on a line, and both approve the fix", async ({
  page,
  browser,
  baseURL,
  mail,
  person: owner,
  aRun,
}) => {
  const guest = await signedIn(await (await browser.newContext()).newPage(), baseURL, "Reviewer");
  const theirs = guest.page;

  await test.step("the invitation arrives by mail, and is accepted", async () => {
    await page.goto(`/orgs/${owner.orgId}/members`);
    await button(page, "Invite").click();
    await page.getByRole("textbox", { name: "Email" }).fill(guest.email);
    await button(page, "Make invitation").click();
    await theirs.goto((await mail.next(guest.email, /invited you/)).link);
    await button(theirs, "Accept the invitation").click();
    await theirs.waitForURL(`/orgs/${owner.orgId}`);
  });

  const run = await aRun({ model: MODEL, request: { autonomy: "supervised" } });

  /** Both approve whatever comes before the next checkpoint of this type. */
  async function nextCheckpoint(type) {
    for (;;) {
      const open = (await run.reaches("waiting")).checkpoints.find(({ status }) => status === "open");
      if (open.type === type) return open;
      for (const { api } of [owner, guest]) await api.answerCheckpoint(open.id, { decision: "approve" });
    }
  }

  await test.step("the policy is set to two approvals, after a warning that three cannot be met", async () => {
    await page.goto(`/projects/${run.project.id}/settings`);
    await page.getByLabel("Approvals needed").selectOption("3");
    await expect(page.getByText("This cannot be met")).toBeVisible();
    await page.getByLabel("Who may approve").selectOption("Chosen people");
    await expectAccessible(page, "policy");
    await page.getByLabel("Approvals needed").selectOption("2");
    await button(page, "Save").click();
    await expect(page.getByText("Saved.")).toBeVisible();
  });

  await test.step("a comment on a task goes with an approval of the plan, and the other person sees both live", async () => {
    await nextCheckpoint("plan");
    for (const one of [page, theirs]) {
      await one.goto(run.path);
      await one.getByRole("tabpanel").getByRole("button", { name: FIRST.title }).click();
    }
    await expectEnterOnlyComposes(theirs.getByLabel("Message to the lead"));
    await button(group(theirs, "Approval"), "Request changes").click();
    await expectEnterOnlyComposes(theirs.getByLabel("What should change?"));
    await button(theirs, "Never mind").click();

    await button(theirs, "Comment on T1").click();
    await theirs.getByRole("textbox", { name: "Comment", exact: true }).fill("A good size.");
    await theirs.keyboard.press("Enter");
    await button(group(theirs, "Approval"), "Approve and send 1 comment").click();

    await expect(page.getByRole("group", { name: "Comments on task T1" })).toContainText("A good size.");
    await expect(group(group(page, "Approval"), "Votes")).toHaveText(/Reviewer.*Approved.*Waits for you.*1 of 2/);
    await expect(button(theirs, "Approve")).toHaveCount(0);
    await expectAccessible(page, "plan-comments");
    await button(group(page, "Approval"), "Approve").click();
    await expect(group(page, "Approval")).toBeHidden();
  });

  const approve = (one) => button(one.getByRole("region", { name: "Your review" }), "Approve");
  const onTheLine = (one) => group(one, "Comments on src/multiply.js line 1");

  await test.step("a comment on a line mentions the owner, and outlives a reload", async () => {
    await nextCheckpoint("milestone");
    for (const one of [page, theirs]) await one.getByRole("link", { name: "Review the changes" }).first().click();
    await approve(page).click();
    await expect(group(theirs, "Votes")).toHaveText(/Tester.*Approved/);

    await button(group(theirs, "src/multiply.js"), "Comment on line 1").click();
    const field = theirs.getByRole("textbox", { name: "Comment", exact: true });
    await expectEnterOnlyComposes(field);
    await field.pressSequentially(`${REQUEST} @Tes`);
    await expect(theirs.getByRole("option", { name: "Tester" })).toBeVisible();
    await expectAccessible(theirs, "review-mention");
    await field.press("Enter");
    await field.press("Enter");

    await theirs.reload();
    await expect(onTheLine(theirs)).toHaveText(/Not sent yet.*Call these left and right\. @Tester/);
    await expect(onTheLine(page)).toBeHidden();
    await expectAccessible(theirs, "review");
  });

  await test.step("requesting changes sends it to the owner's page, to their mail and to the planner", async () => {
    await theirs.getByRole("radio", { name: "Request changes" }).check();
    await button(theirs, "Request changes and send 1 comment").click();
    await expect(onTheLine(page)).toContainText(REQUEST);
    await expect(page.getByText("Reviewer: Sent back")).toBeVisible();
    expect((await mail.next(owner.email, /Reviewer mentioned you/)).text).toContain(REQUEST);
  });

  await test.step("the comment shows its fix, and so do the changes since the last look", async () => {
    const { commits } = await nextCheckpoint("milestone");
    for (const one of [page, theirs]) await button(one, "Open the version that waits for approval").click();
    await theirs.getByRole("radio", { name: "Since my last look" }).click();
    await expect(group(theirs, "test/multiply.test.js")).toBeHidden();
    await expect(group(theirs, "src/multiply.js")).toContainText(RENAMED);
    await expectAccessible(theirs, "review-since");

    await button(onTheLine(theirs), `Done in T2 at ${commits.to.slice(0, 7)}`).click();
    await expect(theirs.getByLabel("Changes to show")).toHaveValue("T2");
    await expect(theirs.getByRole("tabpanel")).toContainText(RENAMED);
    await expectAccessible(theirs, "changes");
  });

  await test.step("the new version needs both approvals again, one from a phone, and then the run goes on", async () => {
    await expect(group(page, "Votes")).toContainText("0 of 2 approvals");
    await approve(page).click();
    await expect(group(page, "Votes")).toHaveText(/You.*Approved.*Waits for Reviewer/);

    await theirs.setViewportSize(PHONE);
    await theirs.getByRole("link", { name: "Review the changes" }).first().click();
    await approve(theirs).scrollIntoViewIfNeeded();
    await expectAccessible(theirs, "review-phone");
    await approve(theirs).click();
    await expect(page.getByText("Tester and Reviewer: Approved")).toBeVisible();
    await expect(page.getByRole("status").filter({ hasText: "Verified" })).toBeVisible(AGENTS_AT_WORK);
  });
  await theirs.context().close();
});
