import { Readable } from "node:stream";
import { createRedactor } from "@/lib/platform/redact";
import type { SandboxProcess } from "./sandbox/driver";

export function withRedactedOutput(sandbox: SandboxProcess, secrets: readonly string[]): SandboxProcess {
  if (secrets.length === 0) return sandbox;
  const hidden = (stream: Readable) => Readable.from(redacted(stream, secrets), { objectMode: false });
  return { ...sandbox, stdout: hidden(sandbox.stdout), stderr: hidden(sandbox.stderr) };
}

async function* redacted(stream: Readable, secrets: readonly string[]): AsyncGenerator<string> {
  const redactor = createRedactor(secrets);
  for await (const text of stream.setEncoding("utf8")) yield redactor.push(text);
  yield redactor.flush();
}
