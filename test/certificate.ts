import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Self-signed, for loopback. */
export function certificateIn(folder) {
  const [keyPath, path] = [join(folder, "key.pem"), join(folder, "certificate.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=loopback".split(" ");
  const names = ["-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost"];
  execFileSync("openssl", [...request, ...names, "-keyout", keyPath, "-out", path], { stdio: "ignore" });
  return { path, keyPath, key: readFileSync(keyPath), cert: readFileSync(path) };
}
