import { randomBytes } from "node:crypto";
import { chmod, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { adminUrl, startPostgres } from "../services/postgres";
import { freePort } from "../support/ports";

interface ScratchPostgres {
  /** As the superuser. */
  url: string;
  discard(): Promise<void>;
}

/** An empty server of its own, for the drift check and the tests. */
export async function startScratchPostgres(): Promise<ScratchPostgres> {
  const parent = await mkdtemp(join(tmpdir(), "proofline-postgres-"));
  await chmod(parent, 0o711);
  const password = randomBytes(16).toString("hex");
  const server = { folder: join(parent, "postgres"), port: await freePort(), password, disposable: true };
  const child = await startPostgres(server);
  return {
    url: adminUrl(server),
    async discard() {
      await child.stop();
      await rm(parent, { recursive: true });
    },
  };
}
