/** By nearest rank. `share` is between 0 and 1. */
export function percentile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(samples.length * share) - 1)] ?? NaN;
}

export const median = (samples: number[]): number => percentile(samples, 0.5);

/** Three significant digits, which is more than any of these measures repeats to. */
export const rounded = (value: number): number => Number(value.toPrecision(3));

export function spreadOf(samples: number[], unit: string): string {
  const [least, most] = [0, 1].map((share) => rounded(percentile(samples, share)));
  return `${samples.length} samples, from ${least} to ${most} ${unit}`;
}

/** One after another, so that they do not compete. */
export async function sample<Sample>(count: number, take: (index: number) => Promise<Sample>): Promise<Sample[]> {
  const samples: Sample[] = [];
  while (samples.length < count) samples.push(await take(samples.length));
  return samples;
}
