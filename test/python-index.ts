// A Python index on loopback, with wheels that a test makes up.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import http from "node:http";
import { join } from "node:path";
import { zipSync } from "fflate";
import { listenOnLoopback } from "./loopback";

/** `packages` are the files of each, by its name. */
export async function aPythonIndex(packages) {
  const downloads = [];
  const wheels = new Map(Object.entries(packages).map(([name, files]) => [name, wheelOf(name, files)]));
  const server = http.createServer((request, response) => {
    const [, place, name] = /^\/(\w+)\/(\w+)/.exec(request.url) ?? [];
    const wheel = wheels.get(name);
    if (!wheel) return response.writeHead(404).end();
    if (place === "files") return downloads.push(name) && response.end(wheel);
    const link = `/files/${name}-1.0-py3-none-any.whl#sha256=${createHash("sha256").update(wheel).digest("hex")}`;
    response.writeHead(200, { "content-type": "text/html" }).end(`<!DOCTYPE html><a href="${link}">${name}</a>`);
  });
  return { url: `http://${await listenOnLoopback(server)}/simple`, downloads };
}

/** The system's own pytest with all that it imports, as the files of one wheel. */
export function systemPytest() {
  const listing = `import sys; known = set(sys.modules); import pytest, iniconfig, packaging.version, py
print(*{name.split(".")[0] for name in sys.modules if name not in known}, pytest.__path__[0] + "/..")`;
  const modules = execFileSync("/usr/bin/python3", ["-I", "-c", listing], { encoding: "utf8" }).trim().split(" ");
  const folder = modules.pop();
  const tops = readdirSync(folder).filter((name) => modules.includes(name.replace(/\.py$/, "")));
  const below = (top) => readdirSync(join(folder, top), { recursive: true }).map((path) => join(top, path));
  const paths = tops.flatMap((top) => (statSync(join(folder, top)).isDirectory() ? below(top) : top));
  return Object.fromEntries(
    paths.filter((path) => path.endsWith(".py")).map((path) => [path, readFileSync(join(folder, path))]),
  );
}

function wheelOf(name, files) {
  const about = `${name}-1.0.dist-info`;
  const all = {
    ...files,
    [`${about}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1.0\n`,
    [`${about}/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    [`${about}/RECORD`]: "",
  };
  return zipSync(Object.fromEntries(Object.entries(all).map(([path, content]) => [path, Buffer.from(content)])));
}
