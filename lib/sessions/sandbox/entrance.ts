import { once } from "node:events";
import { constants } from "node:fs";
import { open } from "node:fs/promises";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import { DOOR } from "./relay";

/** Linux's flag for holding on to a file of any type without opening it. Node has no name for it. */
const O_PATH = 0o10000000;
const ANSWER_TIMEOUT_MS = 30_000;

/** A connection to `port` on the loopback of the sandbox whose entrance this is. */
export async function connectThrough(entrance: string | undefined, port: number): Promise<Socket> {
  if (!entrance) throw new Error("This sandbox has no entrance.");
  // The sandbox can write to the folder, and a link in the door's place would lead to any socket of the host.
  const door = await open(join(entrance, DOOR), O_PATH | constants.O_NOFOLLOW);
  try {
    if (!(await door.stat()).isSocket()) throw new Error("The sandbox's entrance has been replaced.");
    return await knock(connect({ path: `/proc/self/fd/${door.fd}`, allowHalfOpen: true }), port);
  } finally {
    await door.close();
  }
}

async function knock(socket: Socket, port: number): Promise<Socket> {
  try {
    socket.on("error", () => socket.destroy()).write(`${port}\n`);
    await once(socket, "readable", { signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) });
    if (socket.read(1) === null) throw new Error(`Nothing listens on port ${port} in the sandbox.`);
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  }
}
