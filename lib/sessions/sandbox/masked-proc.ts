import { readFileSync } from "node:fs";

const MAX_NAMED = 3;

/** The kernel keeps this folder empty for the purpose, so a mount on it hides nothing. */
const HARMLESS = "/proc/sys/fs/binfmt_misc";

/** Why a new /proc was refused, or nothing. The kernel gives none that would show what an outer sandbox has covered. */
export function explainMaskedProc(): string {
  const mountPoints = readFileSync("/proc/self/mountinfo", "utf8")
    .split("\n")
    .map((line) => line.split(" ")[4] ?? "");
  const masked = [...new Set(mountPoints)].filter((path) => path.startsWith("/proc/") && path !== HARMLESS);
  if (masked.length === 0) return "";
  const named = masked.slice(0, MAX_NAMED).join(", ") + (masked.length > MAX_NAMED ? " and more" : "");
  return `An outer container masks ${named}, so the kernel gives a sandbox no /proc of its own. Unmask system paths: in Docker, with the security option systempaths=unconfined`;
}
