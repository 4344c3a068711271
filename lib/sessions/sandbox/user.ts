import { lchown } from "node:fs/promises";

/** Debian reserves this id and gives it to no account, so a sandbox shares nothing with any service of the host. */
const UNPRIVILEGED_ID = 65533;

/** Whom sandboxes run as on the host. Undefined: the worker's own user, which is not root. */
export const sandboxUser = process.getuid?.() === 0 ? { uid: UNPRIVILEGED_ID, gid: UNPRIVILEGED_ID } : undefined;

/** The user's id as seen from inside. */
export const INNER_ID = 1000;

export async function handToSandbox(path: string): Promise<void> {
  if (sandboxUser) await lchown(path, sandboxUser.uid, sandboxUser.gid);
}
