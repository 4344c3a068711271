import { Readable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { createRedactor } from "@/lib/platform/redact";
import type { SandboxProcess } from "./sandbox/driver";

const ESCAPE = "\u001b";
const UNFINISHED_COLOUR = /^.(\[[\d;]{0,40})?$/;

export function withRedactedOutput(sandbox: SandboxProcess, secrets: readonly string[]): SandboxProcess {
  if (secrets.length === 0) return sandbox;
  const hidden = (stream: Readable) => Readable.from(redacted(stream, secrets), { objectMode: false });
  return { ...sandbox, stdout: hidden(sandbox.stdout), stderr: hidden(sandbox.stderr) };
}

async function* redacted(stream: Readable, secrets: readonly string[]): AsyncGenerator<string> {
  const redactor = createRedactor(secrets);
  for await (const text of withoutColours(stream.setEncoding("utf8"))) yield redactor.push(text);
  yield redactor.flush();
}

/** A tool that highlights part of a secret, as a failed comparison does, would hide it from the redactor alone. */
async function* withoutColours(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let held = "";
  for await (const chunk of chunks) {
    const text = held + chunk;
    const last = text.lastIndexOf(ESCAPE);
    held = last >= 0 && UNFINISHED_COLOUR.test(text.slice(last)) ? text.slice(last) : "";
    yield stripVTControlCharacters(text.slice(0, text.length - held.length));
  }
}
