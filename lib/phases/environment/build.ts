import { TOOL_NAMES } from "@/lib/contracts/environment";
import { isAppError } from "@/lib/contracts/errors";
import type { Denial } from "@/lib/contracts/network";
import { listed } from "@/lib/core/text";
import { buildSteps, nameOf } from "@/lib/environments/toolchains/build-steps";
import { RECIPES } from "@/lib/environments/toolchains/tools";
import { versionIn } from "@/lib/environments/toolchains/versions";
import { commitTree } from "@/lib/git/commits";
import { git } from "@/lib/git/run-git";
import { operatorRegistries } from "@/lib/sessions/egress/registries";
import { writeArchive } from "@/lib/sessions/environment-copies";
import { findMicromamba } from "@/lib/sessions/host-tools";
import { openSession } from "@/lib/sessions/open-session";
import { ENV, type Launch, OUR_PROGRAMS, type Session } from "@/lib/sessions/session";
import { networkOf } from "../network";
import type { Blueprint } from "./blueprint";
import type { BuildLog } from "./build-log";
import { problem } from "./problem";
import { givenTo, type ProjectWork } from "./project-work";
import { runShown } from "./run-shown";

const STEP_MINUTES = 30;

/** With these, `npm install --global` and `micromamba install` in a setup script land in /env/bin. */
const VARIABLES = { CI: "true", NPM_CONFIG_PREFIX: ENV, CONDA_PREFIX: ENV, MAMBA_ROOT_PREFIX: "/tmp/mamba" };
const BEGIN = `mkdir -p ${ENV}/{bin,conda-meta} && touch ${ENV}/conda-meta/history`;

interface Build {
  blueprint: Blueprint;
  /** Becomes /env. */
  folder: string;
  archive: string;
  log: BuildLog;
}

/** Fills the folder and packs it. Gives the versions that its sessions will find, by the tool's name. */
export async function build(work: ProjectWork, order: Build): Promise<Record<string, string>> {
  const { blueprint, folder, archive, log } = order;
  const denials: Denial[] = [];
  const session = await openBuildSession(work, order, (denial) => denials.push(denial));
  try {
    const tools = await provideMicromamba(session, order);
    const run = (command: string[]) =>
      runShown(session, { command, minutes: STEP_MINUTES, env: VARIABLES, ...tools }, log.write);
    await run(["bash", "-c", BEGIN]);

    const { setup } = work.project.environment;
    for (const { name, command, advice, noSuchVersion } of buildSteps(blueprint.installs, setup)) {
      denials.length = 0;
      await log.begin(name);
      const { ok, output } = await run(command);
      if (!ok)
        throw problem(failedAt(name), advice, {
          output,
          denials,
          noSuchVersion: denials.length === 0 && noSuchVersion?.test(output),
        });
    }

    const versions: Record<string, string> = {};
    // The script may have put another in front of one that the host supplies.
    for (const { tool } of setup.trim() ? blueprint.wanted : blueprint.installs) {
      await log.begin(`Try ${TOOL_NAMES[tool]}`);
      const { ok, output } = await run(RECIPES[tool].probe);
      const version = ok && versionIn(output.replace(/^Picked up .*/, ""));
      if (!version)
        throw problem(failedAt(`Try ${TOOL_NAMES[tool]}`), "It was installed, and does not run.", { output });
      versions[TOOL_NAMES[tool]] = version;
    }

    await log.begin("Keep the result");
    await writeArchive(folder, archive).catch((error: unknown) => {
      throw isAppError(error) ? problem(failedAt("Keep the result"), error.message) : error;
    });
    return versions;
  } finally {
    await session.close();
  }
}

function failedAt(step: string): string {
  return `The environment's build failed at the step "${step}".`;
}

async function openBuildSession(
  { lease, project, repository, emit }: ProjectWork,
  { blueprint: { key, path, browser, setupTree }, folder, log }: Build,
  onDenied: (denial: Denial) => void,
): Promise<Session> {
  const tree = setupTree ?? (await git(repository, ["mktree"]));
  const network = await networkOf({ orgId: lease.orgId, projectId: project.id, emit }, { conda: true });
  return openSession({
    repository,
    commit: await commitTree(repository, { tree, parents: [], message: "What the setup script names" }),
    writable: true,
    criteriaFiles: [],
    signal: log.signal,
    network: { ...network, onDenied: (denial) => (onDenied(denial), network.onDenied(denial)) },
    environment: { key, versions: {}, folder, path, browser },
    building: true,
    secrets: project.secrets,
    ...givenTo(project, project.environment.setup.trim() ? "setup" : null),
  });
}

async function provideMicromamba(session: Session, { blueprint, log }: Build): Promise<Pick<Launch, "mounts">> {
  const [program, { condaForge }] = [findMicromamba(), await operatorRegistries()];
  if (program && condaForge) {
    const settings = { channels: [condaForge], always_yes: true, ssl_verify: "/etc/ssl/certs/ca-certificates.crt" };
    await session.writeHome([{ path: ".mambarc", content: JSON.stringify(settings) }]);
    return { mounts: [{ source: program, target: `${OUR_PROGRAMS}/micromamba` }] };
  }

  const lacking = listed(blueprint.installs.filter(({ tool }) => RECIPES[tool].conda).map(nameOf));
  if (!lacking) return {};
  await log.begin("Find micromamba");
  await log.write(`It is not on the worker's PATH, and is needed to install ${lacking}.\n`);
  throw problem(
    `The project needs ${lacking}, and the worker's machine has no micromamba to install that with.`,
    `Install micromamba on the worker's PATH and restart the worker, or install ${lacking} under /usr. Node counts only if Proofline itself runs on it. To do without, set the version to \`none\` in the project's environment.`,
  );
}
