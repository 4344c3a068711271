import { beforeAll, expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { acrossOrganisations, closeDatabase, inOrganisation } from "@/lib/platform/database/transactions";
import { withConnection } from "@/scripts/database/connection";

const asApp = (work) => withConnection(process.env.DATABASE_URL, work);
const rowsOf = (sql) => asApp(async (db) => (await db.query(sql)).rows);
const projectIds = async (tx) => (await tx.project.findMany({ orderBy: { id: "asc" } })).map(({ id }) => id);

beforeAll(async () => {
  for (const id of ["a", "b"]) {
    const projects = { create: { id: `project_${id}`, name: id } };
    await inOrganisation(id, (tx) => tx.organisation.create({ data: { id, name: id, projects } }));
  }
});

test("every table but those of accounts and workers has one forced policy", async () => {
  const unprotected = await rowsOf(`
    SELECT relname FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND NOT (
      relrowsecurity AND relforcerowsecurity
      AND ARRAY(SELECT polname::text FROM pg_policy WHERE polrelid = pg_class.oid) = '{own_organisation}'
    )
    ORDER BY relname`);

  expect(unprotected.map(({ relname }) => relname)).toEqual([
    "AccountLink",
    "Identity",
    "Token",
    "User",
    "Worker",
    "_prisma_migrations",
  ]);
});

test("options in the database's address add to our timeouts, and overrule those that they name", async () => {
  await closeDatabase();
  config().databaseUrl += `&options=${encodeURIComponent("-c lock_timeout=3s")}`;
  const show = (tx) => tx.$queryRaw`
    SELECT current_setting('lock_timeout') AS lock, current_setting('idle_in_transaction_session_timeout') AS idle`;

  expect(await acrossOrganisations(show)).toEqual([{ lock: "3s", idle: "8s" }]);
});

test("an organisation sees only its own rows, and the cross-tenant handle sees all", async () => {
  expect(await inOrganisation("a", projectIds)).toEqual(["project_a"]);
  expect(await inOrganisation("b", (tx) => tx.organisation.findMany())).toMatchObject([{ id: "b" }]);
  expect(await acrossOrganisations(projectIds)).toEqual(["project_a", "project_b"]);
});

test("an organisation can neither write nor take another's rows", async () => {
  const data = { id: "planted", orgId: "b", name: "Planted" };

  await expect(inOrganisation("a", (tx) => tx.project.create({ data }))).rejects.toThrow(/row-level security/);
  expect(await inOrganisation("a", (tx) => tx.project.deleteMany({ where: { orgId: "b" } }))).toEqual({ count: 0 });
});

test("an unset or empty tenant setting matches no rows, not even one with an empty id", async () => {
  await acrossOrganisations((tx) => tx.organisation.create({ data: { id: "", name: "Nameless" } }));

  expect(await rowsOf('SELECT id FROM "Organisation"')).toEqual([]);
  expect(await inOrganisation("", (tx) => tx.organisation.findMany())).toEqual([]);
});

test("the app's role has no special powers and belongs to no other role", async () => {
  const roles = await rowsOf(`
    SELECT rolsuper, rolbypassrls, rolcreaterole FROM pg_roles WHERE pg_has_role(current_user, oid, 'MEMBER')`);

  expect(roles).toEqual([{ rolsuper: false, rolbypassrls: false, rolcreaterole: false }]);
});

test.each([
  ['ALTER TABLE "Project" NO FORCE ROW LEVEL SECURITY', /must be owner/],
  ['DROP POLICY own_organisation ON "Project"', /must be owner/],
  ['TRUNCATE "Event"', /permission denied/],
  ['SET row_security = off; SELECT id FROM "Project"', /row-level security/],
  ["DELETE FROM _prisma_migrations", /permission denied/],
])("the app's role is refused: %s", async (sql, refusal) => {
  await expect(asApp((db) => db.query(sql))).rejects.toThrow(refusal);
});
