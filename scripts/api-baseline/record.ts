// npm run api:baseline. Records what the API has gained, and refuses to record anything that it has broken.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { openApiDocument } from "@/lib/contracts/openapi/document";
import { breachesOf } from "./breaches";
import { BASELINE_FILE, formatPromises, parsePromises } from "./file";
import { promisesOf } from "./promises";

const present = promisesOf(openApiDocument(""));
const kept = parsePromises(existsSync(BASELINE_FILE) ? readFileSync(BASELINE_FILE, "utf8") : "");
const breaches = breachesOf(kept, present);

if (breaches.length > 0) {
  process.stderr.write(
    `Nothing was recorded. These changes would break existing clients:\n  ${breaches.join("\n  ")}\n`,
  );
  process.exitCode = 1;
} else {
  writeFileSync(BASELINE_FILE, formatPromises(present));
  process.stdout.write("The baseline is up to date.\n");
}
