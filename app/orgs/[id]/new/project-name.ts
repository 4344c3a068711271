const FILLER = new Set(["a", "an", "the", "build", "make", "create", "write", "me", "please"]);
const CLAUSE_END = /[.,:;!?\n]|\s(?:with|that|which|for|in|to|and)\s/;
const MOST_WORDS = 3;
const LONGEST = 40;
const READ_LENGTH = 1000;

/** The name that a project gets when none is typed: its repository's, or the brief's first words. */
export function suggestName(brief: string, importUrl = ""): string {
  const repository = /^https:\/\/[^/]+\/(?:[^?#]*\/)?([^/?#]+?)(?:\.git)?\/?$/.exec(importUrl.trim())?.[1];
  const [opening = ""] = brief.slice(0, READ_LENGTH).trim().toLowerCase().split(CLAUSE_END, 1);
  const words = opening.match(/[\p{L}\p{M}\p{N}]+/gu)?.filter((word) => !FILLER.has(word)) ?? [];
  const name = repository ?? words.slice(0, MOST_WORDS).join("-");
  return Array.from(name).slice(0, LONGEST).join("") || "project";
}
