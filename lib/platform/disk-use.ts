import { execa } from "execa";

/** In a user namespace of its own, an ordinary user can read those of its folders that a session has closed to it. */
const PAST_PERMISSIONS = "bwrap --unshare-user --uid 0 --cap-add CAP_DAC_READ_SEARCH --ro-bind / / --die-with-parent";

/** The room that a folder takes on its disk, or 0 if it is gone. Follows no link. `untrusted`: a sandbox writes to it. */
export async function bytesOnDisk(folder: string, { untrusted = false } = {}): Promise<number> {
  const prefix = untrusted && process.getuid?.() !== 0 ? PAST_PERMISSIONS.split(" ") : [];
  const [program = "du", ...args] = [...prefix, "du", "--summarize", "--block-size=1", "--", folder];
  // It complains of each file that vanishes meanwhile, and still gives the total.
  const { stdout } = await execa(program, args, { reject: false, stderr: "ignore" });
  return parseInt(stdout) || 0;
}
