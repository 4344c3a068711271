import { execa } from "execa";
import { claimDataFolder } from "../launch/data-folder";
import { hasSecrets, loadSecrets, newSecret, saveSecrets, type Secrets } from "../launch/secrets";
import { embeddedPostgres } from "../launch/servers";
import type { Settings } from "../launch/settings";
import { requireEmbeddedDatabase } from "../launch/with-database";
import { ADMIN_ROLE, openCluster } from "../services/postgres-cluster";
import { clearLeftovers } from "../services/postgres-leftovers";
import { Refusal } from "../support/refusal";

/** Refused while Proofline runs, since its processes would go on with the old ones. */
export function claimSecrets({ dataDir }: Settings): Secrets {
  if (!hasSecrets(dataDir)) throw new Refusal(`${dataDir} has no secrets. Set PROOFLINE_DATA_DIR as for the server.`);
  claimDataFolder(dataDir);
  return loadSecrets(dataDir);
}

export function rotateSignInSecret(settings: Settings): string {
  if (settings.signInSecret) throw setByOperator("PROOFLINE_SIGN_IN_SECRET");
  replace(settings, "signInSecret");
  return "The sign-in secret is new. Everybody has to sign in again; API tokens go on working.";
}

export function rotateRedisPassword(settings: Settings): string {
  if (settings.redisUrl) throw setByOperator("REDIS_URL");
  replace(settings, "redisPassword");
  return "Redis's password is new.";
}

/** Single-user mode asks for no password, so a rerun mends a rotation that was interrupted. */
export async function rotateDatabasePassword(settings: Settings): Promise<string> {
  if (settings.databaseUrl) throw setByOperator("DATABASE_URL");
  requireEmbeddedDatabase(settings);
  replace(settings, "databasePassword");

  const { folder, password } = embeddedPostgres(settings);
  const { program, user } = await openCluster(folder, password);
  await clearLeftovers(folder);
  const options = ["--exit_on_error=on", "--log_min_error_statement=panic"];
  const { failed, stderr } = await execa(program, ["--single", "-D", folder, ...options, "postgres"], {
    ...user,
    input: `ALTER ROLE ${ADMIN_ROLE} PASSWORD '${password}'\n`,
    cwd: "/",
    extendEnv: false,
    reject: false,
  });
  if (failed) throw new Refusal(`Postgres did not take the new password. Run this again once it can start: ${stderr}`);
  return "The database's password is new.";
}

function replace(settings: Settings, name: keyof Secrets): void {
  saveSecrets(settings.dataDir, { ...claimSecrets(settings), [name]: newSecret() });
}

function setByOperator(variable: string): Refusal {
  return new Refusal(`That secret comes from ${variable}. Change it there, and start every process again.`);
}
