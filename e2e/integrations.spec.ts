import { once } from "node:events";
import { createServer } from "node:http";
import { startScriptedModel } from "@/lib/scripted-model";
import { write } from "@/lib/scripted-model/steps";
import { certificateIn } from "@/test/certificate";
import { startGitHub } from "@/test/git-hosts/github";
import { BRIEF, done, HONEST_MODEL, MULTIPLY, PROJECT } from "@/test/runs/harness/fixture";
import { makeFolder, removeFolder } from "@/test/setup/folders";
import { expectAccessible } from "./support/accessibility";
import { signedIn } from "./support/people";
import { startProduct } from "./support/product";
import { AGENTS_AT_WORK } from "./support/runs";
import { button, group } from "./support/screens";
import { expect, test } from "./support/test";

const PHONE = { width: 390, height: 844 };
let folder, github, model, product, receiver;

test.beforeAll(async () => {
  folder = makeFolder();
  const certificate = certificateIn(folder);
  github = await startGitHub(certificate, PROJECT);
  const executor = () => [write({ ...MULTIPLY, ".github/workflows/test.yml": "on: push\n" }), done()];
  model = await startScriptedModel({ ...HONEST_MODEL, executor });
  receiver = createServer((_request, response) => response.writeHead(receiver.status).end());
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  product = await startProduct({ GIT_SSL_CAINFO: certificate.path, NODE_EXTRA_CA_CERTS: certificate.path });
});

test.afterAll(async () => {
  await product?.discard();
  await model?.stop();
  receiver?.close().closeAllConnections();
  github?.stop();
  removeFolder(folder);
});

async function alsoDarkOnAPhone(page, name, subject) {
  await subject.scrollIntoViewIfNeeded();
  await expectAccessible(page, name);
  const desktop = page.viewportSize();
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ colorScheme: "dark" });
  await subject.scrollIntoViewIfNeeded();
  await expectAccessible(page, `${name}-phone`);
  await page.setViewportSize(desktop);
  await page.emulateMedia({ colorScheme: "light" });
}

test("an issue's address becomes a pull request after a refused push, and a webhook hears of it", async ({ page }) => {
  const { api, orgId } = await signedIn(page, product.url);
  await api.setProvider(orgId, "openai", { apiKey: model.key, baseUrl: model.url });
  const imported = { name: "arithmetic", importUrl: `${github.page}.git`, importToken: github.token };
  const project = await api.createProject(orgId, imported);
  const dialog = page.getByRole("dialog");

  await page.goto(`${product.url}/orgs/${orgId}/webhooks`);
  await button(page, "Add a webhook").click();
  await dialog.getByLabel("Address").fill(`http://127.0.0.1:${receiver.address().port}/proofline`);
  await dialog.getByLabel("A run waits for an answer").uncheck();
  await expectAccessible(page, "webhook-new");
  await button(dialog, "Add").click();
  await expect(dialog.getByText(/^whsec_/)).toBeVisible();
  await button(dialog, "Done").click();
  receiver.status = 503;
  await button(page, "Send a test").click();
  await page.getByRole("button", { name: /A test.*Next try/ }).click();
  await expect(page.getByText("It answered 503.").first()).toBeVisible();
  receiver.status = 204;
  await button(page, "Send again").click();
  await expect(page.getByRole("button", { name: /A test.*Delivered/ })).toBeVisible();
  await alsoDarkOnAPhone(page, "webhooks", button(page, "Send a test"));

  await page.goto(`${product.url}/projects/${project.id}/settings`);
  await page.getByRole("radio", { name: /^GitHub/ }).check();
  await button(page, "Save the host").click();
  await button(page, "Set up").click();
  await button(dialog, "Make a secret").click();
  await expect(dialog.getByText(`${product.url}/hooks/${project.id}`)).toBeVisible();
  await expectAccessible(page, "label-secret");
  await button(dialog, "Done").click();
  await alsoDarkOnAPhone(page, "git-host", page.getByText(/starts a run, in the name of/));

  github.issues.push({ number: 12, title: "Multiply", body: BRIEF });
  const run = await api.startRun(project.id, { brief: `${github.page}/issues/12`, autonomy: "full" });
  await page.goto(`${product.url}/runs/${run.id}`);
  const pullRequest = group(page, "Pull request");
  await expect(pullRequest).toContainText("this token may not change .github/workflows", AGENTS_AT_WORK);
  await button(page, "Read the report").click();
  await expect(page.getByRole("tab", { name: "Report", selected: true })).toBeVisible();
  await alsoDarkOnAPhone(page, "pull-request-refused", pullRequest);

  github.mayChangeWorkflows = true;
  await button(pullRequest, "Try again").click();
  await expect(pullRequest).toContainText("The pull request was opened.");
  await expect(pullRequest.getByRole("link", { name: "Pull request #100" })).toHaveAttribute(
    "href",
    `${github.page}/pull/100`,
  );
  await expectAccessible(page, "pull-request-opened");
  expect(github.faults).toEqual([]);

  await page.goto(`${product.url}/orgs/${orgId}/webhooks`);
  await expect(page.getByRole("button", { name: /A pull request was opened.*Delivered/ })).toBeVisible();
});
