/** An `@` that Gemini CLI would read as naming a file, with the word that follows it. */
const MENTION = /(?<!\\)@(?=([^ \t\r\n]{1,4096}))/g;

/**
 * Gemini CLI replaces `@path` with that file, and has no setting against it. A backslash prevents it but reaches the
 * model, so only a mention that could name something in the workspace gets one: `@scope/package` stays as it is.
 */
export function escapeMentions(prompt: string, workspaceEntries: readonly string[]): string {
  const names = new Set(workspaceEntries.map(firstName));
  const couldResolve = (word: string): boolean => /^[/."]|\.\.|\\/.test(word) || names.has(firstName(word));
  return prompt.replace(MENTION, (at, word: string) => (couldResolve(word) ? "\\@" : at));
}

/** `src` for `src/a.ts`, `src:12` and `src.` alike. */
function firstName(path: string): string {
  return path.replace(/[/:#,;!?()[\]{}"'`].*/s, "").replace(/\.$/, "");
}
