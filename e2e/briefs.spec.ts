import { randomBytes } from "node:crypto";
import { MEGABYTE } from "@/lib/contracts/briefs";
import { write } from "@/lib/scripted-model/steps";
import { aDocx, heading, paragraph, SCREENSHOT, styled, table } from "@/test/briefs/docx";
import { JAPANESE, JAPANESE_PDF } from "@/test/briefs/pdf";
import { SPECIFICATION } from "@/test/briefs/texts";
import {
  criteria,
  DIVIDE,
  DIVIDES,
  divideTask,
  done,
  MULTIPLIES,
  MULTIPLY,
  plan,
  PROJECT,
  task,
} from "@/test/runs/harness/fixture";
import { expectAccessible } from "./support/accessibility";
import { clonedFiles, pushFiles } from "./support/git";
import { AGENTS_AT_WORK, aProject } from "./support/runs";
import { button, group, openTab } from "./support/screens";
import { expect, test } from "./support/test";

const ARITHMETIC = aDocx([
  styled("Titel", "Arithmetic"),
  paragraph("A library for a pocket calculator."),
  heading(1, "Background"),
  paragraph("It can add already."),
  heading(1, "Multiplying"),
  paragraph("Add multiply(a, b) in src/multiply.js, beside add, with the same kind of export."),
  SCREENSHOT,
  heading(1, "Examples"),
  table(["Call", "Result"], ["multiply(6, 3)", "18"], ["multiply(0, 3)", "0"], ["multiply(-1, 3)", "-3"]),
  heading(2, "Dividing"),
  paragraph("Add divide(a, b) in src/divide.js."),
]);

const TWO_PARTS = {
  criteria: ({ nth }) => [criteria(nth === 0 ? MULTIPLIES : DIVIDES)],
  planner: ({ nth }) => [plan(nth === 0 ? task("T1") : divideTask())],
  executor: ({ nth }) => [write(nth === 0 ? MULTIPLY : DIVIDE), done()],
};

test("a person uploads a Word file, adjusts its split and runs it", async ({ page, person, aModel }) => {
  const { api, orgId, token } = person;
  const model = await aModel(TWO_PARTS);
  await api.setProvider(orgId, "openai", { apiKey: model.key, baseUrl: model.url });
  const project = await aProject(person);
  const split = page.getByRole("region", { name: "Split" });

  await test.step("the file is read into the box, with what was left out", async () => {
    await page.goto(`/projects/${project.id}`);
    const choosing = page.waitForEvent("filechooser");
    await button(page, "Add a file").click();
    await (
      await choosing
    ).setFiles({ name: "arithmetic.docx", mimeType: "application/octet-stream", buffer: ARITHMETIC });
    await expect(page.getByLabel("New brief")).toHaveValue(/### 3\.1 Dividing/);
    await expect(page.getByText("1 image was not read")).toBeVisible();
  });

  await test.step("it is split, and the split is adjusted", async () => {
    await button(page, "Options").click();
    await group(page, "Workflow").getByText("Pipeline", { exact: true }).click();
    await group(page, "Autonomy").getByText("Full", { exact: true }).click();
    await group(page, "Splitting").getByText("Always", { exact: true }).click();
    await expectAccessible(page, "brief-options");
    await group(page, "Workflow").getByText("Solo", { exact: true }).click();
    await button(page, "Options").click();
    await expect(split.getByLabel("Place of 1 Background")).toHaveValue("context");

    await button(split, "3 Examples").click();
    await split.getByLabel("Start a new part at").selectOption({ label: "3.1 Dividing" });
    await button(split, "Cut").click();
    await expect(split.getByRole("heading")).toHaveText("Split into 3 parts");
    await split.getByLabel("Place of 3 Examples").selectOption("joined");
    await split.getByLabel("Title of part 1").fill("乘法 🚀");
    await expectAccessible(page, "brief-split");

    await page.reload();
    await expect(split.getByRole("heading")).toHaveText("Split into 2 parts");
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 390, height: 1400 });
    await expectAccessible(page, "brief-split-phone");
    expect(await page.getByRole("main").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
    await page.setViewportSize({ width: 1440, height: 900 });
  });

  await test.step("the parts run as they were cut", async () => {
    await button(page, "Start run").click();
    await openTab(page, "Parts");
    await expect(page.getByRole("list", { name: "Parts" }).getByRole("heading")).toContainText([
      "乘法 🚀",
      "3.1 Dividing",
    ]);
    await expect(page.getByRole("status").filter({ hasText: "Verified" })).toBeVisible(AGENTS_AT_WORK);

    const { branch } = await api.getRun(new URL(page.url()).pathname.split("/")[2]);
    expect(await clonedFiles(project.cloneUrl, token, branch)).toMatchObject({ ...MULTIPLY, ...DIVIDE });
  });
});

test("files are dropped, pasted and named, and what cannot be read is explained", async ({ page, person, aModel }) => {
  const { api, orgId } = person;
  const model = await aModel();
  await api.setProvider(orgId, "openai", { apiKey: model.key, baseUrl: model.url });
  const box = page.getByRole("textbox", { name: /What do you want built|New brief/ });

  const give = (how, name, bytes) =>
    box.evaluate(
      (element, { how, name, bytes }) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], name));
        const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        element.dispatchEvent(how === "drop" ? new DragEvent(how, init) : new ClipboardEvent(how, init));
      },
      { how, name, bytes: [...bytes] },
    );

  await page.goto(`/orgs/${orgId}/new`);
  await page.getByRole("radio", { name: "From a git URL" }).click();
  await give("drop", "sketch.png", Buffer.from("89504e470d0a1a0a", "hex"));
  await expect(page.getByText("This file is a picture")).toBeVisible();

  await give("drop", "till.pdf", JAPANESE_PDF);
  await expect(box).toHaveValue(`# Till specification\n\n${JAPANESE.join("\n")}\n`);

  await give("paste", "notes.txt", Buffer.from("Ceny w z\xb3otych.", "latin1"));
  await expect(page.getByText("windows-1252 is a guess")).toBeVisible();
  await expectAccessible(page, "brief-guessed");
  await page.getByLabel("Encoding").selectOption("windows-1250");
  await expect(box).toHaveValue(/です。\n\nCeny w złotych\.$/);

  const project = await aProject(person, { ...PROJECT, "docs/spec.md": SPECIFICATION + SPECIFICATION });
  await page.goto(`/projects/${project.id}`);
  await box.fill("@docs/spec.md");
  await button(page, "Start run").click();
  await expect(page.getByRole("checkbox", { name: "Let an agent group the sections" })).toBeVisible();
  await expectAccessible(page, "brief-named");
  expect((await api.listProjectRuns(project.id)).runs).toEqual([]);
});

test("a form just under 10 MB and a push of 30 MB arrive whole, and a form of 11 MB is refused", async ({
  request,
  person,
}) => {
  const upload = (size) => {
    const buffer = aDocx([paragraph("The last words.")], { picture: new Uint8Array(size) });
    return request.post(`/api/v1/orgs/${person.orgId}/briefs`, {
      headers: { authorization: `Bearer ${person.token}` },
      multipart: { file: { name: "spec.docx", mimeType: "application/octet-stream", buffer } },
    });
  };
  expect(await (await upload(10 * MEGABYTE - 3000)).json()).toMatchObject({ text: "The last words.\n" });
  const refused = await upload(11 * MEGABYTE);
  expect([refused.status(), (await refused.json()).error.message]).toEqual([
    413,
    "A brief's file may be at most 10 MB.",
  ]);

  const { id, cloneUrl } = await aProject(person, null);
  await pushFiles(cloneUrl, person.token, { "noise.bin": randomBytes(30 * MEGABYTE) });
  expect(await person.api.readPath(id, "noise.bin")).toMatchObject({ size: 30 * MEGABYTE });
});
