import { chmodSync, existsSync, mkdirSync, readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { lockFile } from "../support/lock";
import { isRoot } from "../support/programs";
import { messageOf, Refusal } from "../support/refusal";

const LOCK_FILE = "proofline.lock";

/** Long enough for a copy that was just killed to let go. */
const LOCK_WAIT_SECONDS = 2;

/** Makes the folder if need be, and holds it until this process ends. */
export function claimDataFolder(folder: string): void {
  try {
    makeFolder(folder);
    requireOurs(folder);
    if (isRoot) requireTraversable(dirname(realpathSync(folder)));
    if (!lockFile(join(folder, LOCK_FILE), LOCK_WAIT_SECONDS)) {
      throw new Refusal(`Proofline is already running on ${folder}. Stop it, or set PROOFLINE_DATA_DIR to another.`);
    }
    // Others may pass through to a folder that is theirs, and cannot list what is here.
    chmodSync(folder, 0o711);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`PROOFLINE_DATA_DIR must be a folder of this user's own (${messageOf(error)}).`);
  }
}

/** The parents that we make are traversable whatever the umask is. */
function makeFolder(folder: string): void {
  if (existsSync(folder)) return;
  makeFolder(dirname(folder));
  mkdirSync(folder);
  chmodSync(folder, 0o711);
}

/** Proofline changes the folder's mode and deletes inside it, which must never happen to a home or to /tmp. */
function requireOurs(folder: string): void {
  const entries = readdirSync(folder).filter((name) => name !== "lost+found");
  if (entries.length === 0 || entries.includes(LOCK_FILE)) return;
  throw new Refusal(`PROOFLINE_DATA_DIR must be a new or empty folder, and ${folder} holds other files.`);
}

function requireTraversable(folder: string): void {
  if ((statSync(folder).mode & 0o001) === 0) {
    throw new Refusal(
      `PROOFLINE_DATA_DIR is inside ${folder}, which is closed to the users that Postgres and sandboxes run as. Choose another place.`,
    );
  }
  if (folder !== "/") requireTraversable(dirname(folder));
}
