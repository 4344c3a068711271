import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { makeFolder, removeFolder } from "./setup/folders";

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = makeFolder();
  onTestFinished(() => removeFolder(folder));
  return folder;
}

/** Listens until the test ends, and gives `127.0.0.1:port`. */
export async function listenOnLoopback(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

/** Self-signed, for loopback. */
export function aCertificate() {
  const folder = scratchFolder();
  const [keyPath, path] = [join(folder, "key.pem"), join(folder, "certificate.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=loopback".split(" ");
  execFileSync(
    "openssl",
    [...request, "-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost", "-keyout", keyPath, "-out", path],
    {
      stdio: "ignore",
    },
  );
  return { path, key: readFileSync(keyPath), cert: readFileSync(path) };
}
