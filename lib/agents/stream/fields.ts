import { z } from "zod";

/** A record is still worth reading when such a field is missing or has changed its type. */
export const textOrEmpty = z.string().catch("");

/** The items that fit `item`, so that one of an unknown kind does not hide its neighbours. */
export function knownItems<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .array(z.unknown())
    .catch([])
    .transform((items) => items.flatMap((candidate) => item.safeParse(candidate).data ?? []));
}

const SUBJECT_FIELDS = ["command", "file_path", "pattern", "dir_path", "path"];

export const toolInput = z.record(z.string(), z.unknown()).catch({});

/** What a tool call is about: the command, the file, or failing those its whole input. */
export function subjectOf(input: Record<string, unknown>): string {
  return (
    SUBJECT_FIELDS.map((field) => input[field]).find((value) => typeof value === "string") ?? JSON.stringify(input)
  );
}

export function withLineEnd(text: string): string {
  return text.endsWith("\n") ? text : `${text}\n`;
}
