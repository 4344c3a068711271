import { readdirSync, readFileSync, statfsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import type { Usage } from "./driver";
import { type HostProcess, isRunning } from "./processes";

const BLOCK_BYTES = 512;

interface Member {
  /** Its folder in the sandbox's own /proc. */
  folder: string;
  threads: number;
  own: number;
  shared: number;
}

/** Read from the sandbox's own /proc, which lists its processes and no others. Pages of files are not counted. */
export function usageOf(init: HostProcess | undefined): Usage {
  const root = init && isRunning(init) ? `/proc/${init.pid}/root` : null;
  const members = root ? membersOf(root) : [];
  const inDevShm = root ? bytesIn(`${root}/dev`) : 0;
  // What is mapped from /dev/shm shows in both.
  const memoryOf = (all: Member[]) =>
    sum(all, ({ own }) => own) +
    Math.max(
      inDevShm,
      sum(all, ({ shared }) => shared),
    );
  return {
    processes: sum(members, ({ threads }) => threads),
    memoryAtMost: memoryOf(members),
    memory: async () => memoryOf(await Promise.all(members.map(withFairShares))),
    bytesInDeletedFiles: () => bytesInDeletedFiles(members),
  };
}

function membersOf(root: string): Member[] {
  const pids = unlessGone(() => readdirSync(`${root}/proc`), []).filter((name) => /^\d+$/.test(name));
  return pids.map((pid) => {
    const folder = `${root}/proc/${pid}`;
    const status = unlessGone(() => readFileSync(`${folder}/status`, "latin1"), "");
    const own = (field(status, "RssAnon") + field(status, "VmSwap")) * 1024;
    return { folder, threads: field(status, "Threads"), own, shared: field(status, "RssShmem") * 1024 };
  });
}

/** Divides each page among the processes that have it. One that hides its pages is charged for all of them. */
async function withFairShares(member: Member): Promise<Member> {
  const pages = await readFile(`${member.folder}/smaps_rollup`, "latin1").catch(({ code }: NodeJS.ErrnoException) =>
    code === "EACCES" ? null : "",
  );
  if (pages === null) return member;
  const own = (field(pages, "Pss_Anon") + field(pages, "SwapPss")) * 1024;
  return { ...member, own, shared: field(pages, "Pss_Shmem") * 1024 };
}

async function bytesInDeletedFiles(members: Member[]): Promise<number> {
  const files = new Map<string, number>();
  for (const { folder } of members) {
    for (const descriptor of await readdir(`${folder}/fd`).catch(() => [])) {
      const file = await stat(`${folder}/fd/${descriptor}`).catch(() => null);
      if (file?.isFile() && file.nlink === 0) files.set(`${file.dev}:${file.ino}`, file.blocks * BLOCK_BYTES);
    }
  }
  return sum([...files.values()], (bytes) => bytes);
}

function bytesIn(tmpfs: string): number {
  return unlessGone(() => {
    const { blocks, bfree, bsize } = statfsSync(tmpfs);
    return (blocks - bfree) * bsize;
  }, 0);
}

function field(text: string, name: string): number {
  const at = text.indexOf(`\n${name}:`);
  return at < 0 ? 0 : parseInt(text.slice(at + name.length + 2));
}

function sum<Item>(items: Item[], valueOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + valueOf(item), 0);
}

/** A process may end while it is being looked at. */
function unlessGone<Value>(read: () => Value, otherwise: Value): Value {
  try {
    return read();
  } catch {
    return otherwise;
  }
}
