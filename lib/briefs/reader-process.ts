import { deserialize, serialize } from "node:v8";
import { execa } from "execa";
import { MEGABYTE } from "@/lib/contracts/briefs";
import { AppError } from "@/lib/contracts/errors";
import type { Job, JobName, JobResult, Reply } from "./jobs";
import { READER_BUNDLE } from "./reader-bundle";

interface ReaderLimits {
  cpuSeconds: number;
  megabytes: number;
}

const LIMITS: ReaderLimits = { cpuSeconds: 30, megabytes: 1024 };
/** For a reader that waits without working. A busy machine stretches honest work, too. */
const WALL_SECONDS_PER_CPU_SECOND = 6;
const MAX_REPLY_MEGABYTES = 32;
const OUT_OF_ROOM = /RangeError|out of memory/i;

/**
 * Does the job in a process of its own, which holds none of our settings. The kernel enforces its limits, so they also
 * bind buffers outside the JavaScript heap, and outlast the process that started it.
 */
export async function runReader<Name extends JobName>(job: Job<Name>, limits = LIMITS): Promise<JobResult<Name>> {
  const { cpuSeconds, megabytes } = limits;
  const bounds = [`--cpu=${cpuSeconds}`, `--data=${megabytes * MEGABYTE}`, "--core=0"];
  const node = [process.execPath, `--max-old-space-size=${Math.floor(megabytes * 0.75)}`, READER_BUNDLE];
  const ended = await execa("prlimit", [...bounds, ...node], {
    env: { PATH: process.env.PATH },
    extendEnv: false,
    input: serialize(job),
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: MAX_REPLY_MEGABYTES * MEGABYTE,
    timeout: cpuSeconds * WALL_SECONDS_PER_CPU_SECOND * 1000,
    killSignal: "SIGKILL",
    reject: false,
  });
  const complaint = new TextDecoder().decode(ended.stderr);
  if (ended.failed && (ended.isTerminated || OUT_OF_ROOM.test(complaint))) {
    throw new AppError(
      "too_large",
      `Reading this brief takes more than ${cpuSeconds} seconds or ${megabytes} MB of memory. Save it as plain text or simple Markdown.`,
    );
  }
  if (ended.failed) throw new Error(`The brief reader failed: ${complaint.slice(-2000) || ended.shortMessage}`);

  const reply = deserialize(ended.stdout) as Reply<Name>;
  if ("refusal" in reply) throw new AppError(reply.refusal.code, reply.refusal.message);
  return reply.result;
}
