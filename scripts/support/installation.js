import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder of Proofline's package.json. It is two up from a bundle in dist/commands as well. */
export const ROOT = join(fileURLToPath(import.meta.url), "../../..");

/** A checkout builds itself as needed. A package comes built, and has neither the sources nor the tools. */
export const IS_CHECKOUT = existsSync(join(ROOT, "scripts/commands"));
