import { once } from "node:events";
import { onTestFinished } from "vitest";
import { certificateIn } from "./certificate";
import { makeFolder, removeFolder } from "./setup/folders";

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = makeFolder();
  onTestFinished(() => removeFolder(folder));
  return folder;
}

/** Listens until the test ends, and gives `127.0.0.1:port`. */
export async function listenOnLoopback(server, address = "127.0.0.1") {
  await once(server.listen(0, address), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `${address}:${server.address().port}`;
}

export const aCertificate = () => certificateIn(scratchFolder());
