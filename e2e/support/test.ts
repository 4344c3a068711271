import { test as base, expect } from "@playwright/test";
import { startScriptedModel } from "@/lib/scripted-model";
import { HONEST_MODEL, WITHOUT_NPM } from "@/test/runs/harness/fixture";
import { join, signedIn } from "./people";
import { aProject, startRun } from "./runs";

export { expect };

/** Playwright's `test`, with fixtures on the shared product. Whatever they start ends with the test. */
export const test = base.extend({
  /** An error that a page does not catch fails the test. */
  async context({ context }, provide) {
    const errors = [];
    context.on("weberror", (thrown) => errors.push(thrown.error().message));
    await provide(context);
    expect(errors).toEqual([]);
  },

  /** Signed in on `page`, and the owner of a new organisation. */
  async person({ page, baseURL }, provide) {
    await provide(await signedIn(page, baseURL));
  },

  /** `aMember(role, name)` joins the organisation of `person`, and has a `page` in a browser context of their own. */
  async aMember({ browser, baseURL, person }, provide) {
    const contexts = [];
    await provide(async (role, name) => {
      const context = await browser.newContext();
      contexts.push(context);
      return join(await signedIn(await context.newPage(), baseURL, name), person, role);
    });
    for (const context of contexts) await context.close();
  },

  /** `aModel(script)` is the honest model with these roles replaced. */
  async aModel({}, provide) {
    const models = [];
    await provide(async (script = {}) => {
      models.push(await startScriptedModel({ ...HONEST_MODEL, ...script }));
      return models.at(-1);
    });
    for (const model of models) await model.stop();
    expect(models.flatMap(({ problems }) => problems)).toEqual([]);
  },

  /** Starts a run of `person`, in a new project with `files` and `settings`, on a model that follows `model`. */
  async aRun({ person, aModel }, provide) {
    const { api, orgId } = person;
    await provide(async ({ model: script, vendors = ["anthropic"], files, settings, request } = {}) => {
      const model = await aModel(script);
      for (const vendor of vendors) await api.setProvider(orgId, vendor, { apiKey: model.key, baseUrl: model.url });
      const project = await aProject(person, files);
      if (files === undefined) await api.changeProject(project.id, WITHOUT_NPM);
      if (settings) await api.changeProject(project.id, settings);
      return { ...(await startRun(person, project, request)), project, model };
    });
    // The test may have deleted the organisation, and its runs with it.
    const { runs } = await api.listRuns(orgId).catch(() => ({ runs: [] }));
    for (const { id, endedAt } of runs) if (!endedAt) await api.cancelRun(id);
  },
});
