export const MAX_SCREENSHOT_BYTES = 5_000_000;

const PNG_START = Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1");

/** What comes out of a sandbox is stored as a screenshot only if it is a PNG, and not too large. */
export function isPng(bytes: Buffer): boolean {
  return bytes.length <= MAX_SCREENSHOT_BYTES && bytes.subarray(0, PNG_START.length).equals(PNG_START);
}
