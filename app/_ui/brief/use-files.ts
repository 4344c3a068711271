import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { BriefFile, BriefText } from "@/lib/contracts/briefs";
import { AppError } from "@/lib/contracts/errors";
import { checkFileSize } from "@/lib/core/briefs/limits";
import { api } from "../api";

/** What was last read into the brief. */
export interface Reading extends BriefText {
  name: string;
  /** With `@path`, so the run that was to start has not. */
  named?: boolean;
  /** Kept where the encoding was in doubt, so that it can be read again. */
  doubt?: { file: File; encoding: string };
}

export interface Files {
  reading: Reading | null;
  show: (reading: Reading | null) => void;
  add: (files: File[]) => void;
  /** Replaces what was read with the same file in another encoding. */
  readAs: (encoding: string) => void;
  busy: boolean;
  error: unknown;
}

interface Upload {
  files: File[];
  encoding?: string;
}

/** A file's text goes after whatever has been typed. */
export function useFiles(orgId: string, text: string, setText: (text: string) => void): Files {
  const [reading, show] = useState<Reading | null>(null);
  const { mutate, isPending, error } = useMutation({
    async mutationFn({ files: [file, ...others], encoding }: Upload): Promise<BriefFile & { file: File }> {
      if (!file || others.length > 0) throw new AppError("invalid", "Add one file at a time.");
      checkFileSize(file.size);
      return { ...(await api.previewBrief(orgId, file, { filename: file.name, split: "never", encoding })), file };
    },
    onSuccess({ file, encoding, text: read, warnings }, { encoding: chosen }) {
      const typed = text.trimEnd();
      setText(chosen && reading ? text.replace(reading.text, () => read) : `${typed}${typed && "\n\n"}${read}`);
      const doubt = encoding && (chosen || encoding.guessed) ? { file, encoding: encoding.name } : undefined;
      show({ name: file.name, text: read, warnings, doubt });
    },
  });
  return {
    reading,
    show,
    add: (files) => mutate({ files }),
    readAs: (encoding) => reading?.doubt && mutate({ files: [reading.doubt.file], encoding }),
    busy: isPending,
    error,
  };
}
