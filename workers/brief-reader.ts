// Reads one job from standard input and answers on standard output. lib/briefs/reader-process.ts starts it.
import { buffer } from "node:stream/consumers";
import { deserialize, serialize } from "node:v8";
import { doJob, type Job, type Reply } from "@/lib/briefs/jobs";
import { isAppError } from "@/lib/contracts/errors";

async function replyTo(job: Job): Promise<Reply> {
  try {
    return { result: await doJob(job) };
  } catch (error) {
    if (!isAppError(error)) throw error;
    return { refusal: { code: error.code, message: error.message } };
  }
}

// What a library prints must not end up in the reply.
console.log = console.info = console.error;
process.stdout.write(serialize(await replyTo(deserialize(await buffer(process.stdin)) as Job)));
