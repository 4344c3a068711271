export function formatCharacters({ length }: string): string {
  return `${length.toLocaleString("en-US")} ${length === 1 ? "character" : "characters"}`;
}
