import { createHash } from "node:crypto";
import { listed, mentions } from "@/lib/core/text";
import { nameOf } from "@/lib/environments/toolchains/build-steps";
import { detectBrowser } from "@/lib/environments/toolchains/detect-browser";
import { detectPins } from "@/lib/environments/toolchains/detect-pins";
import { planToolchains, type ToolchainPlan, type Wanted, wantedTools } from "@/lib/environments/toolchains/plan";
import { isRange } from "@/lib/environments/toolchains/versions";
import { filesOfCommit } from "@/lib/git/commit-files";
import { editFiles } from "@/lib/git/edit-files";
import { listFiles } from "@/lib/git/files";
import { git } from "@/lib/git/run-git";
import { findBrowser } from "@/lib/sessions/browser";
import { hostTools } from "@/lib/sessions/host-tools";
import { describeSystem } from "@/lib/sessions/toolchain";
import { problem } from "./problem";
import { givenTo, type ProjectWork } from "./project-work";

const MAX_SETUP_FILES = 100;

export interface Source {
  /** Its toolchains are the environment's. */
  commit: string;
  /** The setup script reads its files from here. No agent of the run may have written it. */
  trusted: string;
}

/** What an environment is made from, on this machine. */
export interface Blueprint extends ToolchainPlan {
  key: string;
  wanted: Wanted[];
  needsBuild: boolean;
  /** The files that the setup script names, as a git tree. Null if it names none. */
  setupTree: string | null;
  browser: string | null;
}

export async function blueprintOf(work: ProjectWork, { commit, trusted }: Source): Promise<Blueprint> {
  const { environment: settings, unreadableVariables } = work.project;
  if (unreadableVariables.length > 0) {
    const advice = "The server's encryption key has changed. Set each again in the project's environment.";
    throw problem(`${listed(unreadableVariables)} can no longer be decrypted.`, advice);
  }

  const files = await filesOfCommit(work.repository, commit);
  const [pins, browserFor] = await Promise.all([detectPins(files), detectBrowser(files)]);
  const wanted = wantedTools(settings, pins);
  const odd = wanted.find(({ version }) => !isRange(version));
  if (odd) {
    const advice = "Give a version number in its place in the project's environment, or `none`.";
    throw problem(`The repository asks for ${nameOf(odd)}, which Proofline cannot install.`, advice, {
      noSuchVersion: true,
    });
  }

  const plan = await planToolchains(wanted, hostTools);
  const setup = settings.setup.trim();
  const setupTree = setup ? await treeNamedIn(work, setup, trusted) : null;
  const inputs = [describeSystem(), plan, setup, setupTree, setup && givenTo(work.project, "setup")];
  return {
    ...plan,
    key: createHash("sha256").update(JSON.stringify(inputs)).digest("hex"),
    wanted,
    needsBuild: setup !== "" || plan.installs.length > 0,
    setupTree,
    browser: browserOf(settings.browser, browserFor),
  };
}

async function treeNamedIn({ repository }: ProjectWork, setup: string, commit: string): Promise<string | null> {
  const named = (await listFiles(repository, commit)).filter((path) => mentions(setup, path));
  if (named.length === 0) return null;
  if (named.length > MAX_SETUP_FILES)
    throw problem(`The setup script names more than ${MAX_SETUP_FILES} of the repository's files.`, "Name fewer.");
  const edits = named.map((path) => ({ path, from: { commit, path } }));
  return editFiles(repository, await git(repository, ["mktree"]), edits);
}

/** A dependency only suggests a browser: the checks may never start one. */
function browserOf(setting: boolean | null, dependency: string | null): string | null {
  const browser = (setting ?? dependency) ? findBrowser() : null;
  if (setting && !browser) {
    const advice = "Install Chromium there. On Debian: `apt-get install chromium`.";
    throw problem("The project tests in a browser, and the worker's machine has none.", advice);
  }
  return browser;
}
