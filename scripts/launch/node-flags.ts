/**
 * WebAssembly (Prisma's query compiler, the HTTP parser) is optimised once it is really hot. Done during a start, that
 * costs seconds of a core, and memory that stays with the process.
 */
export const PATIENT_WASM = "--wasm-tiering-budget=50000000";
