import { accessSync, constants, readFileSync } from "node:fs";
import { join, relative } from "node:path";

const CONTROLLERS = ["memory", "pids", "cpu"] as const;
export type Controller = (typeof CONTROLLERS)[number];

/** A cgroup that this process is in, beneath which it may make children that have these controllers. */
export interface OwnCgroup {
  folder: string;
  version: 1 | 2;
  controllers: Controller[];
}

/** `self` is this process's folder in /proc. Nothing is changed to make a cgroup usable: one that is not is passed over. */
export function ownCgroups(self = "/proc/self"): OwnCgroup[] {
  const mounts = linesOf(join(self, "mountinfo")).map((line) => {
    const [mount = "", system = ""] = line.split(" - ");
    const [, , , root = "", folder = ""] = mount.split(" ");
    const [type, , options = ""] = system.split(" ");
    return { root, folder, type, options: options.split(",") };
  });

  return linesOf(join(self, "cgroup")).flatMap((line) => {
    const [, names = "", path = ""] = /^\d+:([^:]*):(.*)$/.exec(line) ?? [];
    const version = names ? 1 : 2;
    const named = names.split(",");
    const mount = mounts.find(
      ({ root, type, options }) =>
        (version === 2 ? type === "cgroup2" : type === "cgroup" && named.every((name) => options.includes(name))) &&
        !path.includes("..") &&
        !relative(root, path).startsWith(".."),
    );
    if (!mount) return [];
    const folder = join(mount.folder, relative(mount.root, path));
    const offered = version === 1 ? named : (linesOf(join(folder, "cgroup.subtree_control"))[0]?.split(" ") ?? []);
    const controllers = CONTROLLERS.filter((controller) => offered.includes(controller));
    return controllers.length > 0 && isWritable(folder) ? [{ folder, version, controllers }] : [];
  });
}

export function linesOf(file: string): string[] {
  try {
    return readFileSync(file, "utf8").split("\n").filter(Boolean);
  } catch {
    return [];
  }
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
