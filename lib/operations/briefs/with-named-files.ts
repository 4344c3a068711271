import { inReader } from "@/lib/briefs/in-reader";
import { findReferences } from "@/lib/briefs/parse-brief";
import type { BriefText } from "@/lib/contracts/briefs";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { checkFileSize, checkTextSize } from "@/lib/core/briefs/limits";
import { type Reference, withReferencesQuoted } from "@/lib/core/briefs/references";
import { shorten } from "@/lib/core/text";
import { findFile } from "@/lib/git/files";
import type { Repository } from "@/lib/git/repository";

interface Source {
  orgId: string;
  repository: Repository;
  /** Null while the repository is empty. */
  commit: string | null;
}

const MAX_NAMED_FILES = 20;
const MAX_PATH_SHOWN = 200;

/** What the file itself names is not read. */
async function readNamed({ orgId, repository, commit }: Source, path: string): Promise<BriefText | null> {
  const file = commit && (await findFile(repository, commit, path));
  if (!file) return null;
  try {
    checkFileSize(file.size);
    const { text, warnings } = await inReader(orgId, {
      name: "read",
      input: { bytes: await file.read(), filename: path },
    });
    return {
      text: withReferencesQuoted(text, await findReferences(orgId, text)),
      warnings: warnings.map((warning) => `${path}: ${warning}`),
    };
  } catch (error) {
    throw isAppError(error) ? new AppError(error.code, `${shorten(path, MAX_PATH_SHOWN)}: ${error.message}`) : error;
  }
}

async function readAll(source: Source, references: Reference[]): Promise<Map<string, BriefText | null>> {
  const paths = new Set(references.map(({ path }) => path));
  if (paths.size > MAX_NAMED_FILES) {
    throw new AppError("too_large", `A brief may name at most ${MAX_NAMED_FILES} files with @path.`);
  }
  const files = new Map<string, BriefText | null>();
  for (const path of paths) files.set(path, await readNamed(source, path));
  return files;
}

const noSuchFile = (path: string) => `The project's default branch has no file ${shorten(path, MAX_PATH_SHOWN)}.`;

/** A typed brief with plain line ends. A file on a line of its own takes that line's place, and any other goes last. */
export async function withNamedFiles(source: Source, typed: string): Promise<BriefText> {
  checkTextSize(typed);
  const brief = typed.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const references = await findReferences(source.orgId, brief);
  const files = await readAll(source, references);
  const warnings = new Set([...files.values()].flatMap((file) => file?.warnings ?? []));

  let [text, copied] = ["", 0];
  const placed = new Set<string>();
  for (const { path, from, to, kind } of references) {
    const file = files.get(path);
    if (!file && kind === "alone") throw new AppError("invalid", noSuchFile(path));
    if (!file && kind === "perhaps") continue;
    // A sentence may well name a file that is still to be written.
    if (!file) warnings.add(noSuchFile(path));
    text += brief.slice(copied, from);
    copied = to;
    if (file && kind !== "mention" && !placed.has(path)) {
      text = `${text.trimEnd()}${text.trim() && "\n\n"}${file.text}`;
      placed.add(path);
    } else text += `\`${brief.slice(from, to)}\``;
  }
  text += brief.slice(copied);
  for (const [path, file] of files)
    if (file && !placed.has(path)) text = `${text.trimEnd()}\n\nThe text of \`${path}\`:\n\n${file.text}`;
  checkTextSize(text);
  return { text, warnings: [...warnings] };
}
