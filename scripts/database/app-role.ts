import { createHash } from "node:crypto";
import type { Client } from "pg";
import { messageOf, Refusal } from "../support/refusal";
import { withConnection } from "./connection";

/** The address for the app: `ownerUrl` if row-level security binds that login, or else that of a restricted role. */
export async function restrictedUrl(owner: Client, ownerUrl: string, password: string): Promise<string> {
  if (!(await bypassesPolicies(owner))) return ownerUrl;

  const role = roleFor(owner.database ?? "");
  await grantRole(owner, role, password).catch((error: unknown) => {
    throw new Refusal(
      `The login in DATABASE_URL bypasses row-level security, and could not make a role that does not (${messageOf(error)}). Use a login without BYPASSRLS.`,
    );
  });

  // As parameters, because the address of a socket has no place for a login before its host.
  const url = Object.assign(new URL(ownerUrl), { username: "", password: "" });
  url.searchParams.set("user", role);
  url.searchParams.set("password", password);
  url.pathname = `/${encodeURIComponent(owner.database ?? "")}`;
  if (await withConnection(url.href, bypassesPolicies)) {
    throw new Refusal(`The database role ${role} bypasses row-level security. Take SUPERUSER and BYPASSRLS from it.`);
  }
  return url.href;
}

async function bypassesPolicies(db: Client): Promise<boolean> {
  const found = await db.query("SELECT FROM pg_roles WHERE rolname = current_user AND (rolsuper OR rolbypassrls)");
  return found.rowCount === 1;
}

/** Roles belong to the whole server, on which several copies of Proofline may each have a database. */
function roleFor(database: string): string {
  return `proofline_app_${createHash("sha256").update(database).digest("hex").slice(0, 8)}`;
}

async function grantRole(owner: Client, name: string, password: string): Promise<void> {
  const { rowCount: exists } = await owner.query("SELECT FROM pg_roles WHERE rolname = $1", [name]);
  const role = owner.escapeIdentifier(name);
  await owner.query(`
    ${exists ? "ALTER" : "CREATE"} ROLE ${role} LOGIN PASSWORD ${owner.escapeLiteral(password)};
    GRANT CONNECT ON DATABASE ${owner.escapeIdentifier(owner.database ?? "")} TO ${role};
    GRANT USAGE ON SCHEMA public TO ${role};
    GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO ${role};
    GRANT USAGE ON ALL SEQUENCES IN SCHEMA public TO ${role};
    REVOKE ALL ON _prisma_migrations FROM ${role};
  `);
}
