import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { freePort } from "../support/ports";
import { withConnection, withDatabaseName } from "./connection";
import { findDrift } from "./drift";
import { migrate, readMigrations } from "./migrations";
import { prepareDatabase } from "./prepare";

const superuserUrl = process.env.TEST_OWNER_DATABASE_URL;
const rowsOf = (url, sql) => withConnection(url, async (db) => (await db.query(sql)).rows);
const migrateAt = (url, migrations) => withConnection(url, (db) => migrate(db, migrations));
const aName = () => `outside_${randomBytes(6).toString("hex")}`;

async function aDatabase(options = "") {
  const name = aName();
  await rowsOf(superuserUrl, `CREATE DATABASE ${name} TEMPLATE template0 ${options}`);
  return withDatabaseName(superuserUrl, name);
}

async function anOwnedDatabase(powers = "") {
  const username = aName();
  await rowsOf(superuserUrl, `CREATE ROLE ${username} LOGIN PASSWORD 'made-up' ${powers}`);
  return Object.assign(new URL(await aDatabase(`OWNER ${username}`)), { username, password: "made-up" }).href;
}

async function expectPoliciesToBind(url) {
  await rowsOf(url, `SET app.org = 'a'; INSERT INTO "Organisation" (id, name) VALUES ('a', 'A')`);
  expect(await rowsOf(url, 'SELECT id FROM "Organisation"')).toEqual([]);
}

const FIRST = { name: "0001_notes", sql: "CREATE TABLE notes (text text)" };
const SECOND = { name: "0002_a_note", sql: "DO $$ BEGIN INSERT INTO notes VALUES ('a;b'); END $$" };

test("each migration is applied once, even by two starts at the same time", async () => {
  const url = await aDatabase();

  const applied = await Promise.all([migrateAt(url, [FIRST]), migrateAt(url, [FIRST])]);

  expect(applied.flat()).toEqual([FIRST.name]);
  expect(await migrateAt(url, [FIRST, SECOND])).toEqual([SECOND.name]);
  expect(await migrateAt(url, [FIRST, SECOND])).toEqual([]);
  expect(await rowsOf(url, "SELECT text FROM notes")).toEqual([{ text: "a;b" }]);
});

test("a changed migration, or a database from a newer version, is refused before anything is applied", async () => {
  const url = await aDatabase();
  await migrateAt(url, [FIRST]);

  await expect(migrateAt(url, [{ ...FIRST, sql: "SELECT 1" }, SECOND])).rejects.toThrow(/0001_notes has changed/);
  await expect(migrateAt(url, [SECOND])).rejects.toThrow(/0001_notes, from a newer Proofline/);
  expect(await rowsOf(url, "SELECT text FROM notes")).toEqual([]);
});

test("a migration that fails leaves nothing behind", async () => {
  const url = await aDatabase();

  await expect(migrateAt(url, [{ ...FIRST, sql: `${FIRST.sql}; SELECT 1/0` }])).rejects.toThrow(/division by zero/);
  expect(await migrateAt(url, [FIRST])).toEqual([FIRST.name]);
});

test("given a superuser, the app gets a role of its own that policies bind, at every start", async () => {
  const url = await aDatabase();

  const appUrl = await prepareDatabase(url, "made-up");

  expect(await prepareDatabase(url, "made-up")).toBe(appUrl);
  expect(appUrl).not.toContain(new URL(url).password);
  await expectPoliciesToBind(appUrl);
});

test("a plain login that owns the database is used as it is, and policies bind it", async () => {
  const url = await anOwnedDatabase();

  expect(await prepareDatabase(url, "unused")).toBe(url);
  await expectPoliciesToBind(url);
});

test("a login that bypasses policies and cannot make a role is refused", async () => {
  const url = await anOwnedDatabase("BYPASSRLS");

  await expect(prepareDatabase(url, "made-up")).rejects.toThrow(/^The login in DATABASE_URL bypasses row-level/);
});

test("an outside database in another encoding is refused and left empty", async () => {
  const url = await aDatabase("ENCODING 'SQL_ASCII' LOCALE 'C'");

  await expect(prepareDatabase(url, "made-up")).rejects.toThrow(/DATABASE_URL is encoded as SQL_ASCII/);
  expect(await rowsOf(url, "SELECT FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
});

test("an outside database that does not answer gets one line without its password", async () => {
  const url = `postgresql://me:hunter2@127.0.0.1:${await freePort()}/app`;

  await expect(prepareDatabase(url, "made-up")).rejects.toThrow(/^(?!.*hunter2).*DATABASE_URL.*ECONNREFUSED.*$/);
});

test("the drift check finds a column that the schema has and the migrations lack", async () => {
  const dropped = { name: "9999_drop", sql: 'ALTER TABLE "Project" DROP COLUMN "name"' };

  expect(await findDrift([...readMigrations(), dropped])).toMatch(/ALTER TABLE "Project" ADD COLUMN\s+"name"/);
});
