/** Stands for a test that its runner counted and did not name. */
export const UNNAMED_TEST = "(a test that the output does not name)";

const WHOLE_FILE = "(the file as a whole)";

export function testName(...parts: string[]): string {
  return parts.filter(Boolean).join(" > ");
}

/** Stands for a test file that failed outside any of its tests, as one that cannot be loaded does. */
export function wholeFile(path: string): string {
  return testName(path, WHOLE_FILE);
}

export function isWholeFile(name: string): boolean {
  return name.endsWith(WHOLE_FILE);
}

/** Each of `others` cancels one equal item, so a second copy of an old failure is left over. */
export function without(items: readonly string[], others: readonly string[]): string[] {
  const spare = new Map<string, number>();
  for (const other of others) spare.set(other, (spare.get(other) ?? 0) + 1);
  return items.filter((item) => {
    const count = spare.get(item) ?? 0;
    spare.set(item, count - 1);
    return count <= 0;
  });
}
