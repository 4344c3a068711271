import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { lockFile } from "../support/lock";
import { Refusal } from "../support/refusal";

const LOCK_WAIT_SECONDS = 1800;

interface Step {
  /** Files and folders. Tests among them do not count. */
  inputs: string[];
  output: string;
  /** Holds the fingerprint of the inputs from which the output was made. */
  stamp: string;
  run(): Promise<void>;
}

/** Runs the step unless its output was made from these very inputs. Copies that start together take turns. */
export async function runUnlessDone({ inputs, output, stamp, run }: Step): Promise<void> {
  mkdirSync(dirname(stamp), { recursive: true });
  const release = lockFile(`${stamp}.lock`, LOCK_WAIT_SECONDS);
  if (!release) throw new Refusal(`Another process is still making ${output}. Stop it, then try again.`);
  try {
    const wanted = fingerprint(inputs);
    if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
    rmSync(stamp, { force: true });
    await run();
    writeFileSync(stamp, wanted);
  } finally {
    release();
  }
}

function fingerprint(inputs: string[]): string {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesAt).filter((path) => !/\.test\.tsx?$/.test(path))) {
    const content = readFileSync(file);
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  return hash.digest("hex");
}

function filesAt(path: string): string[] {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).sort();
  return names.flatMap((name) => filesAt(join(path, name)));
}
