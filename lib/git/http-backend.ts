import { Readable, type Writable } from "node:stream";
import { execa } from "execa";
import { log } from "@/lib/platform/log";
import { gitEnvironment, GitError, type Repository } from "./run-git";

const END_OF_HEADERS = "\r\n\r\n";

interface BackendCall {
  /** The request, as CGI variables. */
  variables: Record<string, string>;
  settings: Record<string, string>;
  body: AsyncIterable<Buffer>;
  /** Runs once git has ended, and before the response does. */
  afterwards?: () => Promise<void>;
}

/** Runs `git http-backend` for one request, streaming both ways. */
export async function callBackend(repository: Repository, call: BackendCall): Promise<Response> {
  const backend = execa("git", ["http-backend"], {
    cwd: "/",
    extendEnv: false,
    env: {
      ...gitEnvironment(call.settings),
      ...call.variables,
      GIT_PROJECT_ROOT: repository.path,
      GIT_HTTP_EXPORT_ALL: "1",
    },
    buffer: { stdout: false },
    reject: false,
  });
  // A body that breaks off closes git's input, and git then reports the failure in its own protocol.
  feed(backend.stdin, call.body).catch(() => backend.stdin.destroy());
  const ended = backend
    .then(call.afterwards)
    .catch((error: unknown) => log.error({ err: error }, "a push did not end well"));

  const output: AsyncIterableIterator<Buffer> = backend.stdout[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  while (!start.includes(END_OF_HEADERS)) {
    const chunk = await output.next();
    if (chunk.done) throw new GitError("http-backend", (await backend).stderr);
    start = Buffer.concat([start, chunk.value]);
  }
  const headersEnd = start.indexOf(END_OF_HEADERS);

  async function* rest(): AsyncGenerator<Buffer> {
    yield start.subarray(headersEnd + END_OF_HEADERS.length);
    yield* output;
    await ended;
  }
  // When the client leaves, the closed pipe ends git and its helpers.
  const body = Readable.from(rest(), { objectMode: false }).once("close", () => backend.stdout.destroy());
  return new Response(pulled(body), responseInit(start.toString("latin1", 0, headersEnd)));
}

/** Reads on after git has stopped listening: a client hears why only once it has sent everything. */
async function feed(input: Writable, body: AsyncIterable<Buffer>): Promise<void> {
  for await (const chunk of body) await new Promise((written) => input.write(chunk, written));
  input.end();
}

/** `Readable.toWeb` throws out of turn when a chunk arrives after the reader has cancelled. */
function pulled(source: Readable): ReadableStream<Uint8Array> {
  const chunks: AsyncIterator<Buffer> = source[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const chunk = await chunks.next();
      if (chunk.done) controller.close();
      else controller.enqueue(chunk.value);
    },
    cancel: () => void source.destroy(),
  });
}

function responseInit(cgiHeaders: string): ResponseInit {
  const headers = new Headers();
  for (const line of cgiHeaders.split("\r\n")) {
    const colon = line.indexOf(":");
    headers.append(line.slice(0, colon), line.slice(colon + 1));
  }
  const status = parseInt(headers.get("status") ?? "200", 10);
  headers.delete("status");
  return { status, headers };
}
