import { AppError } from "@/lib/contracts/errors";
import { isEngineRef } from "./branches";

const FLUSH = "0000";
const MAX_COMMAND_BYTES = 4 * 1024 * 1024;
const COMMAND = /^[0-9a-f]{40} [0-9a-f]{40} ([^\0\n]+)(?:\0(.*))?\n?$/s;
const SHALLOW = /^shallow [0-9a-f]{40}\n?$/;

interface PushCommands {
  refs: string[];
  capabilities: string[];
  /** What was read of the body to learn this. */
  consumed: Buffer;
}

/** Reads the list of refs with which a push begins. Anything that is not understood here never reaches git. */
export async function readPushCommands(body: AsyncIterator<Buffer>): Promise<PushCommands> {
  const push: PushCommands = { refs: [], capabilities: [], consumed: Buffer.alloc(0) };
  let offset = 0;

  async function take(length: number): Promise<string> {
    if (offset + length > MAX_COMMAND_BYTES) throw new AppError("too_large", "Push fewer branches and tags at once.");
    while (push.consumed.length < offset + length) {
      const chunk = await body.next();
      if (chunk.done) throw malformed();
      push.consumed = Buffer.concat([push.consumed, chunk.value]);
    }
    offset += length;
    return push.consumed.toString("utf8", offset - length, offset);
  }

  for (let header = await take(4); header !== FLUSH; header = await take(4)) {
    const length = /^[0-9a-f]{4}$/.test(header) ? parseInt(header, 16) - 4 : 0;
    if (length <= 0) throw malformed();
    const line = await take(length);
    if (SHALLOW.test(line)) continue;
    const [, ref, capabilities] = COMMAND.exec(line) ?? [];
    if (!ref) throw malformed();
    push.refs.push(ref);
    if (capabilities) push.capabilities = capabilities.trim().split(" ");
  }
  return push;
}

function malformed(): AppError {
  return new AppError("invalid", "This is not a git push that Proofline understands.");
}

export function refusalOf(ref: string, guarded?: string): string | null {
  if (ref === guarded) return "the project's approval policy guards this branch; push your work under another name";
  if (isEngineRef(ref))
    return 'only Proofline writes to proofline/*; push your work under another name, then choose "Take over" on its task and hand the branch in';
  return /^refs\/(heads|tags)\//.test(ref) ? null : "only branches and tags can be pushed";
}

/** Git's own way to turn a push down, which the client prints beside each ref. */
export function refusalReport({ refs, capabilities }: PushCommands, guarded?: string): string {
  const verdicts = refs.map(
    (ref) => `ng ${ref} ${refusalOf(ref, guarded) ?? "another part of this push was refused"}\n`,
  );
  const packets = [...["unpack ok\n", ...verdicts].map(packet), FLUSH];
  if (!capabilities.includes("side-band-64k")) return packets.join("");
  return packets.map((inner) => packet(`\u0001${inner}`)).join("") + FLUSH;
}

export function packet(text: string): string {
  return (Buffer.byteLength(text) + 4).toString(16).padStart(4, "0") + text;
}
