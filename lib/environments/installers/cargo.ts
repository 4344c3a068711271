import { posix } from "node:path";
import { CARGO_FETCH } from "@/lib/checks/detection/compiled";
import { shellQuote } from "@/lib/core/text";
import type { Installer } from "./split-install";

/** Cargo refuses a manifest whose targets it cannot find, though a fetch reads none of them. */
const TARGET = /(^|\/)(src\/(lib|main)|(src\/bin|benches|examples|tests)\/[^/]+(\/main)?)\.rs$/;

/** Only the archives and their index are kept. Each session unpacks and compiles them. */
export const cargo: Installer = async (command, folder) => {
  const lockfile = command === CARGO_FETCH ? await folder.read("Cargo.lock") : null;
  if (lockfile === null || /^source = "git\+/m.test(lockfile)) return null;
  const targets = folder.paths.filter((path) => TARGET.test(path)).map((path) => shellQuote(`./${path}`));
  const downloads = ["~/.cargo/registry/cache", "~/.cargo/registry/index"];
  return {
    inputs: ["Cargo.lock", ...folder.paths.filter((path) => posix.basename(path) === "Cargo.toml")],
    settings: [".cargo/config.toml", ".cargo/config"],
    variables: /^CARGO_(HOME$|REGISTR)/,
    withoutScripts: `for target in ${targets.join(" ")}; do install -D /dev/null "$target"; done; ${command}`,
    scripts: command,
    kept: downloads,
    downloads,
  };
};
