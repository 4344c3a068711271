import type { ChangedFile } from "@/lib/contracts/run-records";
import { counted, shorten } from "@/lib/core/text";
import { askGit } from "./memory";
import { type GitOptions, type GitResult, records, type Repository } from "./run-git";
import { contentOf } from "./trees";

const MAX_DIFF_BYTES = 8 * 1024 * 1024;
const MAX_PATCH_LENGTH = 300_000;
/** Git does not compare the lines of a larger file, so that one such file cannot use up the whole diff. */
const MAX_COMPARED_FILE = "1m";
const MAX_NAMED_CUTS = 50;

const STATUSES: Record<string, ChangedFile["status"]> = { A: "added", D: "deleted", R: "renamed" };

type Change = Omit<ChangedFile, "patch">;

function diffTree(repository: Repository, sides: string[], flags: string[], options?: GitOptions): Promise<GitResult> {
  const contents = sides.map((side) => contentOf(repository, side));
  return askGit(repository, ["diff-tree", "-r", ...flags, ...contents, "--"], options);
}

/** Both ends of a move count. */
export async function changedPaths(repository: Repository, from: string, to: string): Promise<string[]> {
  const { stdout } = await diffTree(repository, [from, to], ["-z", "--name-only", "--no-renames"]);
  return records(stdout.toString());
}

export async function changedFiles(repository: Repository, from: string, to: string): Promise<ChangedFile[]> {
  const [changes, sections] = await Promise.all([listChanges(repository, from, to), fileDiffs(repository, from, to)]);
  return changes.map((change, index) => {
    const hunks = hunksOf(change, sections[index]);
    return { ...change, patch: hunks !== null && hunks.length <= MAX_PATCH_LENGTH ? hunks : null };
  });
}

/** A unified diff of at most `limit` characters, followed by a note on what was cut. The longest files are cut first. */
export async function diffText(repository: Repository, from: string, to: string, limit: number): Promise<string> {
  const [changes, sections] = await Promise.all([listChanges(repository, from, to), fileDiffs(repository, from, to)]);
  const lengths = sections.map((section) => section.length);
  const share = fairShare(lengths, limit);
  const text = sections.map((section) => cutSection(section, share)).join("");
  const cut = changes.filter((change, index) => {
    const section = sections[index];
    return section === undefined || section.length > share || (!change.binary && hunksOf(change, section) === null);
  });
  if (cut.length === 0) return text;
  const names = cut.slice(0, MAX_NAMED_CUTS).map(({ path }) => JSON.stringify(path));
  const more = cut.length > names.length ? ` and ${cut.length - names.length} more` : "";
  return `${text}\n[This diff is too long. It shows only a part, or nothing, of ${counted(cut.length, "file")}: ${names.join(", ")}${more}.]\n`;
}

/** The greatest length to which all of `lengths` can be capped while their sum stays within `limit`. */
function fairShare(lengths: number[], limit: number): number {
  let left = limit;
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return share;
    left -= length;
  }
  return Infinity;
}

function cutSection(section: string, share: number): string {
  if (section.length <= share) return section;
  return share < 2 ? "" : `${shorten(section, share - 1)}\n`;
}

function hunksOf(change: Change, section: string | undefined): string | null {
  if (change.binary || section === undefined) return null;
  const parts = section.split(/(?<=\n)(?=diff --git )/).map((part) => /\n(@@ .*)/s.exec(part)?.[1] ?? "");
  const hunks = parts.join("");
  return hunks === "" && change.additions + change.deletions > 0 ? null : hunks;
}

export async function listChanges(repository: Repository, from: string, to: string): Promise<Change[]> {
  const { stdout } = await diffTree(repository, [from, to], ["-z", "--find-renames", "--raw", "--numstat"]);
  const fields = records(stdout.toString()).reverse();
  const next = (): string => fields.pop() ?? "";

  // All the raw records come first, then the counts in the same order.
  const names: Pick<Change, "path" | "oldPath" | "status">[] = [];
  while (fields.at(-1)?.startsWith(":")) {
    const status = STATUSES[next().split(" ")[4]?.charAt(0) ?? ""] ?? "modified";
    const oldPath = status === "renamed" ? next() : null;
    names.push({ status, oldPath, path: next() });
  }
  return names.map((name) => {
    const [added, deleted] = next().split("\t");
    if (name.status === "renamed") fields.splice(-2);
    return { ...name, binary: added === "-", additions: Number(added) || 0, deletions: Number(deleted) || 0 };
  });
}

/** One section for each change, in the order of `listChanges`. Those past the size limit are missing. */
async function fileDiffs(repository: Repository, from: string, to: string): Promise<string[]> {
  const { stdout, cut } = await diffTree(repository, [from, to], ["--patch", "--find-renames"], {
    settings: { "core.bigFileThreshold": MAX_COMPARED_FILE },
    cutAt: MAX_DIFF_BYTES,
  });
  const sections: string[] = [];
  let lastHeader = "";
  for (const section of stdout.toString().split(/(?<=\n)(?=diff --git )/)) {
    const header = section.slice(0, section.indexOf("\n"));
    // A file that became a link is printed as a removal and an addition, under the same header.
    sections.push(header === lastHeader ? (sections.pop() ?? "") + section : section);
    lastHeader = header;
  }
  return cut ? sections.slice(0, -1) : sections;
}
