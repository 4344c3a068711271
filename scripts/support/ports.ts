import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { messageOf, Refusal } from "./refusal";

export function freePort(): Promise<number> {
  return tryListening("127.0.0.1", 0);
}

export async function requireFreePort(host: string, port: number): Promise<void> {
  try {
    await tryListening(host, port);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE") throw new Refusal(`Port ${port} on ${host} is in use. Free it, or set PORT to another.`);
    if (code === "EACCES") throw new Refusal(`This user may not listen on port ${port}. Set PORT to 1024 or more.`);
    throw new Refusal(`PROOFLINE_HOST must be an address of this machine (${messageOf(error)}).`);
  }
}

async function tryListening(host: string, port: number): Promise<number> {
  const server = createServer().listen(port, host);
  await once(server, "listening");
  const address = server.address() as AddressInfo;
  await once(server.close(), "close");
  return address.port;
}
