const FIRST_DELAY_MS = 250;
export const LONGEST_DELAY_MS = 2000;

/** How long to wait before trying a server again, after this many failures in a row. */
export function backOffMs(failures: number): number {
  return Math.min(FIRST_DELAY_MS * 2 ** (failures - 1), LONGEST_DELAY_MS);
}
