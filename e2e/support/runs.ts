import { expect } from "@playwright/test";
import { BRIEF, PROJECT } from "@/test/runs/harness/fixture";
import { pushFiles } from "./git";

/** For a wait on agents at work, where Playwright's usual limit suits a wait on the page. */
export const AGENTS_AT_WORK = { timeout: 300_000 };

/** `files: null` leaves the repository empty. */
export async function aProject(person, files = PROJECT) {
  const project = await person.api.createProject(person.orgId, { name: "arithmetic" });
  if (files) await pushFiles(project.cloneUrl, person.token, files);
  return project;
}

/** Under full autonomy, unless `request` says otherwise. */
export async function startRun({ api }, project, request = {}) {
  const { id } = await api.startRun(project.id, { brief: BRIEF, autonomy: "full", ...request });

  async function until(holds) {
    let view;
    await expect.poll(async () => Boolean(holds((view = await api.getRun(id)))), AGENTS_AT_WORK).toBe(true);
    return view;
  }

  /** Fails as soon as the run comes to rest in any other status. */
  async function reaches(status) {
    const view = await until((run) => run.status !== "running");
    expect(view.status, `${view.reason}\n${view.checkpoints.at(-1)?.context}`).toBe(status);
    return view;
  }

  return { id, path: `/runs/${id}`, until, reaches };
}
