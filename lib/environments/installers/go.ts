import { posix } from "node:path";
import { GO_DOWNLOAD } from "@/lib/checks/detection/compiled";
import type { Installer } from "./split-install";

const MODULE_FILES = ["go.mod", "go.sum", "go.work", "go.work.sum"];

/** Only the archives are kept. Each session unpacks them, and checks them against its `go.sum`. */
export const go: Installer = (command, folder) => {
  if (command !== GO_DOWNLOAD || !folder.has("go.sum")) return null;
  const downloads = ["~/go/pkg/mod/cache/download"];
  return {
    inputs: folder.paths.filter((path) => MODULE_FILES.includes(posix.basename(path))),
    settings: [],
    variables: /^GO(\w*PROXY|\w*SUMDB|PRIVATE|INSECURE|PATH|MODCACHE|ENV)$/,
    withoutScripts: command,
    scripts: command,
    kept: downloads,
    downloads,
  };
};
