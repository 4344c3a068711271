import { after, answer } from "@/lib/scripted-model/steps";
import { aLatch } from "@/test/runs/harness/fixture";
import { asks, aSubBrief, COMPLEX, PARTS_MODEL } from "@/test/runs/harness/parts";
import { expectAccessible } from "./support/accessibility";
import { AGENTS_AT_WORK } from "./support/runs";
import { button, group, openTab } from "./support/screens";
import { expect, test } from "./support/test";

const part = (page, number) => page.getByRole("listitem", { name: `Part ${number}`, exact: true });

test("a decomposition is adjusted and approved once, and its parts are followed from the parent and back", async ({
  page,
  aRun,
}) => {
  const secondPart = aLatch();
  const run = await aRun({
    vendors: ["openai"],
    request: { brief: "Build a calculator.", autonomy: "standard" },
    model: {
      ...PARTS_MODEL,
      ...COMPLEX,
      decomposer: () => [answer({ parts: [aSubBrief("multiply"), aSubBrief("subtract", [1])] })],
      executor: (start) =>
        PARTS_MODEL.executor(start).map((step) => (start.nth === 1 ? after(secondPart.opened, step) : step)),
    },
  });
  await page.goto(run.path);
  await expect(part(page, 2)).toContainText(asks("subtract"), AGENTS_AT_WORK);
  await expectAccessible(page, "parts-to-approve");

  await button(page, "Edit the parts").click();
  await page.getByLabel("Title of part 2").fill("Division");
  await page.getByLabel("What part 2 builds").fill(asks("divide"));
  await expectAccessible(page, "parts-editor");
  await button(page, "Save the parts").click();
  await expect(part(page, 2)).toContainText(asks("divide"));
  await button(page, "Approve all parts in advance").click();
  await expect(group(page, "Approval in advance")).toContainText("approved every part in advance");
  await button(group(page, "Approval"), "Approve").click();

  await expect(part(page, 1)).toContainText("Verified", AGENTS_AT_WORK);
  await expect(part(page, 2)).toContainText("0 of 1 task finished", AGENTS_AT_WORK);
  await expectAccessible(page, "parts-running");
  await page.getByRole("link", { name: "Division" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Division");
  await expectAccessible(page, "child");
  await page.getByRole("link", { name: "Part 2 of 2 of “Build a calculator.”" }).click();
  secondPart.open();

  await expect(part(page, 2)).toContainText("Verified", AGENTS_AT_WORK);
  await openTab(page, "Proof");
  await expect(group(page, "Result")).toContainText("The engine proved 2 criteria");
  await expect(page.getByRole("list", { name: "Criteria" })).toContainText("P1/C1");
  await expect(button(page, "Review and merge")).toBeVisible();
  await expectAccessible(page, "parent-proof");
});

test("a section is moved out of an agent's group, and a part's approval is answered from the inbox", async ({
  page,
  person,
  aRun,
}) => {
  const sections = [
    `## Products\n\n${asks("multiply")}`,
    `## Quotients\n\n${asks("divide")}`,
    "## Tills\n\nShops have one each.",
  ];
  const grouping = {
    context: [],
    parts: [
      { title: "Products", sections: [1, 3], depends_on: [] },
      { title: "Quotients", sections: [2], depends_on: [1] },
    ],
  };
  const run = await aRun({
    vendors: ["openai"],
    request: {
      brief: ["# Calculator", ...sections].join("\n\n"),
      autonomy: "standard",
      split: { mode: "always", group: true },
    },
    model: { ...PARTS_MODEL, grouper: () => [answer(grouping)] },
  });
  await page.goto(run.path);
  await button(page, "Edit the parts").click(AGENTS_AT_WORK);
  await page.getByLabel("Section 3, Tills").selectOption("Context for every part");
  await expectAccessible(page, "grouping-editor");
  await button(page, "Save the parts").click();
  await expect(button(page, "Sections that are context for every part")).toBeVisible();
  await button(group(page, "Approval"), "Approve").click();
  await expect(page.getByRole("link", { name: "Answer in part 1" })).toBeVisible(AGENTS_AT_WORK);
  await expectAccessible(page, "part-waiting");
  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page, "parts-on-a-phone");

  await page.goto(`/orgs/${person.orgId}`);
  await expect(page.getByText("Calculator · Part 1: Products")).toBeVisible();
  await button(page, "Approve").click();
  await run.until(({ manifest }) => manifest.parts[0].progress?.status !== "waiting");
});
