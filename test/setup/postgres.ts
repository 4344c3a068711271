import { randomBytes } from "node:crypto";
import { ensureDatabase } from "@/scripts/database/connection";
import { prepareDatabase } from "@/scripts/database/prepare";
import { startScratchPostgres } from "@/scripts/database/scratch-postgres";

/** One server for the whole run, holding a migrated database that each test file copies. */
export default async function startPostgresOnce(project) {
  const { url: adminUrl, discard } = await startScratchPostgres();
  const template = "migrated";
  try {
    const appUrl = await prepareDatabase(await ensureDatabase(adminUrl, template), randomBytes(16).toString("hex"));
    project.provide("postgres", { adminUrl, appUrl, template });
  } catch (error) {
    await discard();
    throw error;
  }
  return discard;
}
