/** Relative to the folder in which Proofline is installed, where all of its processes start. */
export const READER_SOURCE = "workers/brief-reader.ts";
export const READER_BUNDLE = "dist/brief-reader.js";
