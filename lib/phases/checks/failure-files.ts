import { buffer } from "node:stream/consumers";
import { unzipSync, zipSync } from "fflate";
import { extract } from "tar-stream";
import type { CheckResult } from "@/lib/core/phase";
import { oneLine } from "@/lib/core/text";
import { writeBlob } from "@/lib/git/objects";
import { pinObject } from "@/lib/git/pins";
import { redact } from "@/lib/platform/redact";
import type { Session } from "@/lib/sessions/session";
import { isPng, MAX_SCREENSHOT_BYTES } from "../png";
import type { Work } from "../work";

const MAX_SCREENSHOTS = 10;
const MAX_TRACES = 3;
const MAX_TRACE_BYTES = 25_000_000;
const MAX_UNPACKED_BYTES = 100_000_000;

/** Packs what browser tests have left since the time `$1`, by the names that Playwright, Cypress and Vitest use. */
const PACK = String.raw`
fresh() {
  find . -regextype posix-extended \( -name node_modules -o -name .git \) -prune -o \
    -type f -newermt "@$since" -size "-$2c" -regex "$3" -print0 | sort -z | head -z -n "$1"
}
since=$1
{
  fresh ${MAX_SCREENSHOTS} ${MAX_SCREENSHOT_BYTES} \
    '.*/(test-results/.*|cypress/screenshots/.*|__screenshots__/.*|test-failed-[0-9]+|[^/]*-(actual|diff))\.png'
  fresh ${MAX_TRACES} ${MAX_TRACE_BYTES} '.*/trace\.zip'
} | tar --create --null --files-from=- --file=- | head -c ${MAX_SCREENSHOTS * MAX_SCREENSHOT_BYTES + (MAX_TRACES + 1) * MAX_TRACE_BYTES}`;

type Kept = Required<Pick<CheckResult, "screenshots" | "traces">>;

/** Keeps the screenshots and traces that a check which began at `since` has written. None of it is taken on trust. */
export async function keepFailureFiles({ repository, lease }: Work, session: Session, since: number): Promise<Kept> {
  const kept: Kept = { screenshots: [], traces: [] };
  for (const { name, content } of await filesSince(session, since)) {
    const isTrace = name.endsWith(".zip");
    const [list, limit] = isTrace ? [kept.traces, MAX_TRACES] : [kept.screenshots, MAX_SCREENSHOTS];
    const checked = isTrace ? redactedTrace(content, session.secrets) : isPng(content) && content;
    if (!checked || list.length === limit) continue;
    const blob = await writeBlob(repository, checked);
    await pinObject(repository, lease.runId, blob);
    list.push({ name: oneLine(redact(name, session.secrets).replace(/^\.\/(test-results\/)?/, ""), 200), blob });
  }
  return kept;
}

async function filesSince(session: Session, since: number): Promise<{ name: string; content: Buffer }[]> {
  const packing = await session.start({
    command: "/usr/bin/timeout",
    args: ["60", "bash", "-c", PACK, "bash", String(since / 1000)],
    env: { PATH: "/usr/bin:/bin" },
  });
  packing.stderr.resume();
  const files = [];
  try {
    for await (const entry of packing.stdout.pipe(extract()))
      files.push({ name: entry.header.name, content: await buffer(entry) });
  } catch {
    // The archive was cut short at a limit. The files before the cut are whole.
  }
  await packing.stop();
  return files;
}

/** A trace records what a test typed and sent. Null if it is no zip, or too large to look through. */
function redactedTrace(zip: Buffer, secrets: readonly string[]): Buffer | null {
  const asBytes = secrets.map((secret) => Buffer.from(secret).toString("latin1"));
  let unpacked = 0;
  try {
    const entries = unzipSync(zip, {
      filter: ({ originalSize }) => (unpacked += originalSize) <= MAX_UNPACKED_BYTES && secrets.length > 0,
    });
    if (secrets.length === 0) return zip;
    if (unpacked > MAX_UNPACKED_BYTES) return null;
    const hidden = (bytes: Uint8Array) => Buffer.from(redact(Buffer.from(bytes).toString("latin1"), asBytes), "latin1");
    return Buffer.from(
      zipSync(Object.fromEntries(Object.entries(entries).map(([name, bytes]) => [name, hidden(bytes)])), { level: 1 }),
    );
  } catch {
    return null;
  }
}
