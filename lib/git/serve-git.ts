import { pipeline, Readable } from "node:stream";
import type { ReadableStream as NodeReadableStream } from "node:stream/web";
import { createGunzip } from "node:zlib";
import { AppError, ERROR_STATUS, isAppError } from "@/lib/contracts/errors";
import { adoptDefaultBranch, HEADS } from "./branches";
import { readFetchRequest, wantsOnlyPublished } from "./fetch-wants";
import { callBackend } from "./http-backend";
import { packet, readPushCommands, refusalOf, refusalReport } from "./push-commands";
import type { Repository } from "./run-git";
import { removeStaleLocks } from "./stale-locks";

const MAX_PUSH_BYTES = 1024 * 1024 * 1024;
const FETCH = "git-upload-pack";
const PUSH = "git-receive-pack";

export interface GitRequest {
  method: string;
  /** What follows the clone address: `info/refs`, `git-upload-pack` or `git-receive-pack`. */
  path: string;
  query: URLSearchParams | string;
  headers: Headers;
  body: ReadableStream<Uint8Array> | null;
  mayPush: boolean;
  /** A branch that this person may not push to. */
  guardedBranch?: string;
  /** `before` refuses a push by throwing an `AppError`. */
  aroundPush?: { before(): Promise<void>; after(): Promise<void> };
}

/** Git's smart HTTP protocol, for someone who may read the repository. Refusals are plain text, which git prints. */
export async function serveGit(
  repository: Repository,
  request: GitRequest,
  maxPushBytes = MAX_PUSH_BYTES,
): Promise<Response> {
  try {
    return await answer(repository, request, maxPushBytes);
  } catch (error) {
    if (!isAppError(error)) throw error;
    const headers = { "content-type": "text/plain; charset=utf-8" };
    return new Response(`${error.message}\n`, { status: ERROR_STATUS[error.code], headers });
  }
}

async function answer(repository: Repository, request: GitRequest, maxPushBytes: number): Promise<Response> {
  const { method, headers, mayPush, aroundPush } = request;
  const path = request.path.replace(/^\//, "");
  const listsRefs = path === "info/refs";
  const service = listsRefs ? new URLSearchParams(request.query).get("service") : path;
  if ((service !== FETCH && service !== PUSH) || method !== (listsRefs ? "GET" : "POST")) {
    throw new AppError("not_found", "This address speaks only git's smart HTTP protocol. Use it with git clone.");
  }
  if (service === PUSH && !mayPush)
    throw new AppError("forbidden", "Your role cannot push to this project, or your token can only read.");
  if (service === PUSH) await aroundPush?.before();

  const call = {
    body: inflatedBody(request),
    settings: { "http.receivepack": String(mayPush), "receive.maxInputSize": String(maxPushBytes) },
    variables: {
      REQUEST_METHOD: method,
      PATH_INFO: `/${path}`,
      QUERY_STRING: listsRefs ? `service=${service}` : "",
      CONTENT_TYPE: headers.get("content-type") ?? "",
      GIT_PROTOCOL: headers.get("git-protocol") ?? "",
    },
  };
  if (listsRefs) return callBackend(repository, call);
  if (service === FETCH) {
    const wants = await readFetchRequest(call.body);
    if (await wantsOnlyPublished(repository, wants))
      return callBackend(repository, { ...call, body: Readable.from([wants]) });
    return resultOf(FETCH, packet("ERR No branch or tag of this project holds what was asked for.\n"));
  }

  await Promise.all([HEADS, "refs/tags"].map((under) => removeStaleLocks(repository, under)));
  const push = await readPushCommands(call.body);
  const guarded = request.guardedBranch && `${HEADS}${request.guardedBranch}`;
  if (push.refs.some((ref) => refusalOf(ref, guarded))) {
    await discard(call.body, maxPushBytes);
    return resultOf(PUSH, refusalReport(push, guarded));
  }
  return callBackend(repository, {
    ...call,
    body: prepend(push.consumed, call.body),
    async afterwards() {
      await adoptDefaultBranch(repository, [`${HEADS}main`, `${HEADS}master`, ...push.refs]);
      await aroundPush?.after();
    },
  });
}

function resultOf(service: string, packets: string): Response {
  return new Response(packets, { headers: { "content-type": `application/x-${service}-result` } });
}

async function* inflatedBody({ body, headers }: GitRequest): AsyncGenerator<Buffer> {
  if (!body) return;
  const raw = Readable.fromWeb(body as NodeReadableStream<Uint8Array>);
  const gzipped = /^(x-)?gzip$/.test(headers.get("content-encoding") ?? "");
  try {
    yield* gzipped ? pipeline(raw, createGunzip(), () => raw.destroy()) : raw;
  } catch {
    throw new AppError("invalid", "The request's body is damaged or was cut short.");
  }
}

async function* prepend(first: Buffer, rest: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  yield first;
  yield* rest;
}

/** A client reads the answer only after it has sent everything. */
async function discard(body: AsyncIterable<Buffer>, maxBytes: number): Promise<void> {
  let seen = 0;
  for await (const chunk of body) if ((seen += chunk.length) > maxBytes) return;
}
