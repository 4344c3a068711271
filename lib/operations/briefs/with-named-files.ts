import { inReader } from "@/lib/briefs/in-reader";
import { findReferences } from "@/lib/briefs/parse-brief";
import type { BriefFile, BriefText } from "@/lib/contracts/briefs";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { checkFileSize, checkTextSize } from "@/lib/core/briefs/limits";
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

async function readNamed({ orgId, repository, commit }: Source, path: string): Promise<BriefFile | null> {
  const file = commit && (await findFile(repository, commit, path));
  if (!file) return null;
  try {
    checkFileSize(file.size);
    return await inReader(orgId, { name: "read", input: { bytes: await file.read(), filename: path } });
  } catch (error) {
    throw isAppError(error) ? new AppError(error.code, `${shorten(path, MAX_PATH_SHOWN)}: ${error.message}`) : error;
  }
}

/** A typed brief with plain line ends, and with each `@path` line replaced by that file's text. */
export async function withNamedFiles(source: Source, typed: string): Promise<BriefText> {
  checkTextSize(typed);
  const brief = typed.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const references = await findReferences(source.orgId, brief);
  if (references.length > MAX_NAMED_FILES) {
    throw new AppError("too_large", `A brief may name at most ${MAX_NAMED_FILES} files with @path.`);
  }

  const warnings: string[] = [];
  let [text, copied] = ["", 0];
  for (const { path, from, to, certain } of references) {
    const file = await readNamed(source, path);
    if (!file && certain) {
      throw new AppError("invalid", `The project's default branch has no file ${shorten(path, MAX_PATH_SHOWN)}.`);
    }
    if (!file) continue;
    warnings.push(...file.warnings.map((warning) => `${path}: ${warning}`));
    const before = (text + brief.slice(copied, from)).trimEnd();
    text = `${before}${before && "\n\n"}${file.text}`;
    copied = to;
  }
  text += brief.slice(copied);
  checkTextSize(text);
  return { text, warnings };
}
