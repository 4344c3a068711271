import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../support/refusal";

const LINKS = ".next/node_modules";
const SERVER_CODE = ".next/server";
const HASH = /-[0-9a-f]{16}$/;

/**
 * Next imports a package that it has not bundled through a link such as `.next/node_modules/pg-587764f78a6c7a9c`, and
 * npm packs no links. Under its own name, Node finds the package wherever npm put it, built for that machine.
 */
export function makeImportsPlain(): void {
  const aliases = readdirSync(LINKS).flatMap((name) =>
    name.startsWith("@") ? readdirSync(join(LINKS, name)).map((inScope) => `${name}/${inScope}`) : [name],
  );
  requireDependencies(aliases.map((alias) => alias.replace(HASH, "")));

  const scripts = readdirSync(SERVER_CODE, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".js"),
  );
  for (const file of scripts.map((path) => join(SERVER_CODE, path))) {
    const built = readFileSync(file, "utf8");
    const plain = aliases.reduce((code, alias) => code.replaceAll(alias, alias.replace(HASH, "")), built);
    if (plain !== built) writeFileSync(file, plain);
  }
  rmSync(LINKS, { recursive: true });
}

function requireDependencies(names: string[]): void {
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8")) as { dependencies: object };
  const missing = names.find((name) => !Object.hasOwn(dependencies, name));
  if (missing) throw new Refusal(`The web app loads ${missing} as it runs. Add it to "dependencies" in package.json.`);
}
