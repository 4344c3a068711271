import { readFile } from "node:fs/promises";
import { answer, refuse, shell, write } from "@/lib/scripted-model/steps";
import { done, MULTIPLY, trivial } from "@/test/runs/harness/fixture";
import { expectAccessible } from "./support/accessibility";
import { AGENTS_AT_WORK } from "./support/runs";
import { button, group, openTab } from "./support/screens";
import { expect, test } from "./support/test";

const TOO_LONG = refuse(400, {}, { message: "prompt is too long: 250000 tokens > 200000 maximum" });
const LIMITED = refuse(429, { "retry-after": "86400" }, { message: "This key has used its tokens for today." });

test("a repair, a handover and the raw stream are in the history, and a test closes the breaker", async ({
  page,
  person,
  aRun,
}) => {
  const run = await aRun({
    vendors: ["anthropic", "openai"],
    model: {
      triage: trivial,
      executor: ({ nth }) => [[write(MULTIPLY), TOO_LONG], [LIMITED], [done()]][nth],
      probe: () => [shell("touch tool-call.txt"), answer({ ran: true })],
    },
  });
  await run.reaches("verified");

  await page.goto(run.path);
  await openTab(page, "History");
  await expect(page.getByText("Hand the work on T1 from Claude Code to Codex")).toBeVisible();
  await page.getByText("1 repair").click();
  await expect(page.getByText("The conversation filled the model's context.")).toBeVisible();
  const link = page.getByRole("link", { name: "Download the raw stream" });
  const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
  expect(download.suggestedFilename()).toMatch(/\.jsonl$/);
  expect(await readFile(await download.path(), "utf8")).toContain('"turn.completed"');
  await expectAccessible(page, "history-of-repairs");

  await page.goto(`/orgs/${person.orgId}/providers`);
  const [anthropic, google] = [group(page, "Anthropic"), group(page, "Google")];
  await expect(anthropic.getByRole("alert")).toContainText("Anthropic is limiting requests.");
  await expectAccessible(page, "open-breaker");

  await button(anthropic, "Test").click();
  await button(google, "Test").click();
  await expect(anthropic.getByRole("status")).toContainText(/test passed.*ran a command/, AGENTS_AT_WORK);
  await expect(anthropic.getByRole("alert")).toBeHidden();
  await expect(google.getByRole("status")).toContainText(/test failed.*no Google key.*starts in/, AGENTS_AT_WORK);
  await expectAccessible(page, "tested-providers");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 844 });
  await expectAccessible(page, "tested-providers-on-a-phone");
});
