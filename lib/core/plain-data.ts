// A run's state is JSON. Each decision copies and compares all of it, which the general routines do more slowly.

type Fields = Record<string, unknown>;

const isNested = (value: unknown): value is Fields => typeof value === "object" && value !== null;

export function copyOf<Data>(data: Data): Data {
  if (!isNested(data)) return data;
  if (Array.isArray(data)) return data.map(copyOf) as Data;
  const copy: Fields = { ...data };
  for (const key in copy) if (isNested(copy[key])) copy[key] = copyOf(copy[key]);
  return copy as Data;
}

/** Whatever the order of their keys. */
export function isSameData(one: unknown, other: unknown): boolean {
  if (!isNested(one) || !isNested(other)) return one === other;
  if (Array.isArray(one) !== Array.isArray(other)) return false;
  let keys = 0;
  for (const key in one) {
    if (!(key in other && isSameData(one[key], other[key]))) return false;
    keys += 1;
  }
  return keys === Object.keys(other).length;
}
