import type { Folder } from "@/lib/checks/detection/ecosystem";
import { parseToml, stringsSchema } from "@/lib/checks/detection/manifest";
import { lockedVersions, MAKE_VENV, PIP_INSTALL, PYTHON_LOCKFILES } from "@/lib/checks/detection/python";
import { shellQuote } from "@/lib/core/text";
import type { Installer } from "./split-install";

const ITSELF = / -e (?:\.|'\.\[([\w,-]+)\]')(?= |$)/;
/** Files of requirements, and requirements by name. One with an address or a path would be built. */
const BY_NAME = /^( (-r [\w./-]+|\w[\w.=-]*|'\w[^'@/]*'))+$/;
const BUILDS = /^\s*(-e|--editable|--no-binary|[./~])|^\s*[^-#\s][^#\n]*[@/]/m;
const REQUIREMENTS = /(^|\/)[^/]*(requirements|constraints)[^/]*(\/[^/]+)?\.txt$/;

/** Wheels are only unpacked. The project itself is built by each session, which finds all else there already. */
export const pip: Installer = async (command, folder) => {
  const start = `${MAKE_VENV} && ${PIP_INSTALL}`;
  if (!command.startsWith(`${start} `)) return null;
  const locked = command.endsWith(lockedVersions(folder)) ? lockedVersions(folder) : "";
  const wanted = command.slice(start.length, command.length - locked.length);
  const itself = ITSELF.exec(wanted);
  const needs = itself ? await dependenciesOf(folder, itself[1]?.split(",") ?? []) : [];
  const packages = [wanted.replace(ITSELF, ""), ...needs.map(shellQuote)].join(" ");
  if (!BY_NAME.test(packages)) return null;

  const inputs = folder.paths.filter((path) => REQUIREMENTS.test(path));
  for (const path of inputs) if (BUILDS.test((await folder.read(path)) ?? "")) return null;
  return {
    inputs: [...inputs, ...PYTHON_LOCKFILES],
    settings: [],
    variables: /^PIP_/,
    withoutScripts: `${start} --only-binary=:all:${packages}${locked}`,
    scripts: PIP_INSTALL + wanted + locked,
    kept: [".venv"],
    downloads: ["~/.cache/pip"],
    floating: true,
  };
};

async function dependenciesOf(folder: Folder, extras: string[]): Promise<string[]> {
  const toml = parseToml(await folder.read("pyproject.toml"));
  const keys = ["dependencies", ...extras.map((extra) => `optional-dependencies.${extra}`)];
  return keys.flatMap((key) => stringsSchema.parse(toml(`project.${key}`)));
}
