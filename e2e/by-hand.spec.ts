import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { execa } from "execa";
import { strToU8, zipSync } from "fflate";
import { answer, say } from "@/lib/scripted-model/steps";
import { BROKEN_ADD, MULTIPLY, PROJECT, trivial } from "@/test/runs/harness/fixture";
import { makeFolder, removeFolder } from "@/test/setup/folders";
import { expectAccessible } from "./support/accessibility";
import { AGENTS_AT_WORK, aProject } from "./support/runs";
import { button, group, openTab } from "./support/screens";
import { expect, test } from "./support/test";

const VITE_APP = {
  "package.json": JSON.stringify({
    type: "module",
    scripts: { dev: "vite" },
    devDependencies: { vite: createRequire(import.meta.url)("vite/package.json").version },
  }),
  "index.html": '<!doctype html><title>Shop</title><h1></h1><script type="module" src="/src/main.js"></script>',
  "src/main.js": `const heading = document.querySelector("h1");
import.meta.hot.on("pong", (cookie) => (heading.textContent = "The server's socket was sent: " + cookie));
import.meta.hot.send("ping");`,
  "vite.config.js": `export default { plugins: [{ name: "echo", configureServer({ ws, httpServer }) {
  let cookie;
  httpServer.prependListener("upgrade", ({ headers }) => (cookie = headers.cookie ?? "no cookie"));
  ws.on("ping", (_data, client) => client.send("pong", cookie));
} }] };`,
};

async function expectAccessibleEverywhere(page, name) {
  const desktop = page.viewportSize();
  await expectAccessible(page, name);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 844 });
  await expectAccessible(page, `${name}-dark-phone`);
  await page.setViewportSize(desktop);
}

/** Runs what the page gave to copy, as the person would in a terminal. */
function aTerminal({ token }) {
  const home = makeFolder();
  const settings = `[user]\nname = Tester\nemail = tester@example.com\n[credential]\nhelper = "!echo username=git; echo password=${token}; :"\n`;
  writeFileSync(join(home, ".gitconfig"), settings);
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
  return {
    home,
    run: async (script, cwd = home) => (await execa("bash", ["-ec", script], { cwd, env, extendEnv: false })).stdout,
  };
}

test("a person takes over a stuck task with the commands on the page, sees why a fix failed, and lands the next", async ({
  page,
  person,
  aRun,
}) => {
  const left = { "shot.png": await page.screenshot(), "sample.zip": zipSync({ "test.trace": strToU8("{}") }) };
  const leaveFiles =
    "mkdir -p test-results/adds; cp shot.png test-results/adds/test-failed-1.png; cp sample.zip test-results/adds/trace.zip";
  const run = await aRun({
    vendors: ["openai"],
    files: { ...PROJECT, ...left },
    settings: { checks: [{ kind: "test", command: `node --test || { ${leaveFiles}; exit 1; }` }] },
    model: {
      triage: trivial,
      executor: () => [answer({ status: "blocked", blocker: "question", summary: "Which rounding is wanted?" })],
    },
  });
  await run.reaches("waiting");
  await page.goto(run.path);

  const checkpoint = group(page, "Open checkpoint");
  const dialog = page.getByRole("dialog", { name: "Take over T1" });
  await button(checkpoint, "Take over T1").click();
  await button(dialog, "Take over").click();
  await expect(dialog.locator("pre")).toHaveCount(2);
  await expectAccessibleEverywhere(page, "take-over");
  const [clone, push] = await dialog.locator("pre").allTextContents();
  const terminal = aTerminal(person);
  const folder = await terminal.run(`${clone}\npwd`);

  async function handIn(files) {
    for (const [path, content] of Object.entries(files)) writeFileSync(join(folder, path), content);
    await terminal.run(`git add --all; git commit --message "Multiply by hand"; ${push}`, folder);
    await button(dialog, "Hand in").click();
    await expect(dialog).toBeHidden();
  }

  await button(dialog, "Hand in").click();
  await expect(dialog.getByRole("alert")).toContainText("Push it first");
  await handIn({ ...MULTIPLY, ...BROKEN_ADD });
  await expect(checkpoint).toContainText("What Tester handed in for T1 did not merge", AGENTS_AT_WORK);

  await openTab(page, "History");
  await page
    .getByRole("tabpanel")
    .getByRole("button", { name: /^Failed.*Checks/ })
    .click();
  await page
    .getByRole("tabpanel")
    .getByRole("button", { name: /node --test/ })
    .click();
  await expect(page.getByRole("img", { name: "Screenshot: adds/test-failed-1.png" })).toHaveJSProperty(
    "naturalWidth",
    page.viewportSize().width,
  );
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the trace" }).click();
  expect(await (await downloading).failure()).toBeNull();
  await expectAccessible(page, "handed-back");

  await button(checkpoint, "Hand in a fix for T1").click();
  await handIn({ "src/add.js": PROJECT["src/add.js"] });
  await run.reaches("verified");
  await expect(page.getByRole("region", { name: "Milestones" })).toContainText("by hand");
  removeFolder(terminal.home);
});

test("a run that is stuck with no task left can be fixed by hand", async ({ page, aRun }) => {
  const run = await aRun({ vendors: ["openai"], model: { proposer: () => [say("No idea.")] } });
  await run.reaches("waiting");
  await page.goto(run.path);

  await button(group(page, "Open checkpoint"), "Fix it by hand").click();
  await button(page.getByRole("dialog", { name: "Fix it by hand" }), "Take over").click();

  await expect(page.getByRole("dialog", { name: "Take over H1" })).toContainText("git clone --branch proofline/");
});

test("a Vite app is tried from a second browser, by members only, with its assets and its socket and no cookie of Proofline's", async ({
  page,
  person,
  aMember,
  browser,
}) => {
  const project = await aProject(person, VITE_APP);
  await page.goto(`/projects/${project.id}`);
  await button(page, "Try it").click();
  await expect(page.getByRole("heading", { name: "The app is running" })).toBeVisible(AGENTS_AT_WORK);
  await expectAccessibleEverywhere(page, "preview");
  const link = await page.locator("pre").first().textContent();

  const outsider = await browser.newPage();
  await outsider.goto(link);
  await expect(outsider).toHaveURL(/\/sign-in/);
  await outsider.close();

  const colleague = (await aMember("viewer", "Colleague")).page;
  await colleague.goto(link);
  const opening = colleague.context().waitForEvent("page");
  await colleague.getByRole("link", { name: "Open the app" }).click();
  const app = await opening;
  await expect(app.getByRole("heading")).toHaveText("The server's socket was sent: no cookie", AGENTS_AT_WORK);
  expect(app.url()).toBe(`${link}/`);
  expect((await app.context().cookies(link)).map(({ name }) => name)).toEqual(["proofline.preview"]);

  await button(page, "Stop").click();
  await expect(colleague.getByRole("heading", { name: "The preview has stopped" })).toBeVisible();

  await page.goto(`/projects/${project.id}/settings`);
  await page.getByLabel("Git URL").fill("https://name@127.0.0.1/project.git");
  await button(page, "Test and save").click();
  await expect(page.getByRole("alert").filter({ hasText: "Leave the user name" })).toBeVisible();
  await expectAccessible(page, "upstream");
});
