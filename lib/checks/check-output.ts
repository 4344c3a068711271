import type { Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { failureExcerpt } from "@/lib/core/checks/failure-excerpt";

const MAX_STREAMED_LENGTH = 8_000_000;
const TAIL_LENGTH = 100_000;
const EVIDENCE_LENGTH = 64_000;

const CUT_NOTICE = `\n[The output passed ${MAX_STREAMED_LENGTH / 1e6} million characters. Only its start and its end are kept.]\n`;

interface CheckOutput {
  /** All of it, or its start and its end when it passed the cap. */
  text: string;
  evidence: string;
}

/** Reads to the end, no faster than `send` takes the text. */
export async function readOutput(stream: Readable, send: (text: string) => void | Promise<void>): Promise<CheckOutput> {
  let head = "";
  let tail = "";
  let capped = false;

  for await (const text of decoded(stream)) {
    if (!capped && head.length + text.length > MAX_STREAMED_LENGTH) {
      capped = true;
      await send(CUT_NOTICE);
    }
    if (capped) {
      tail = (tail + text).slice(-TAIL_LENGTH);
    } else if (text) {
      head += text;
      await send(text);
    }
  }
  tail = tail.toWellFormed();
  if (tail) await send(tail);
  const text = capped ? head + CUT_NOTICE + tail : head;
  return { text, evidence: (capped ? CUT_NOTICE.trimStart() : "") + failureExcerpt(text, EVIDENCE_LENGTH) };
}

async function* decoded(stream: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const decoder = new StringDecoder("utf8");
  for await (const chunk of stream) yield decoder.write(chunk);
  yield decoder.end();
}
