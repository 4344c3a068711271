import { expect, test } from "vitest";
import { PlayedRun } from "@/test/core/played-run";
import { obstacleOf } from "../checks/obstacle";
import { refusalOfVariable, textsToRedact } from "./variables";

const FAILED_BUILD = { type: "environment", summary: "The build failed.", detail: "Mend it.", denials: [] };
const aVariable = (fields) => ({
  type: "variable",
  name: "A",
  value: "made-up",
  secret: true,
  sessions: ["agent"],
  ...fields,
});

test("phases that meet the same failed build ask people once, and go on when they approve", () => {
  const played = new PlayedRun();

  played.interrupt("triage", FAILED_BUILD);
  played.interrupt("baseline", FAILED_BUILD);

  expect(played.state.checkpoints).toMatchObject([{ type: "environment", question: "The build failed." }]);
  expect(played.live).toEqual([]);
  played.answer();
  expect(played.until().run.status).toBe("verified");
});

test("an executor's session that gets no environment spends no attempt", () => {
  const played = new PlayedRun().until("execute");

  played.interrupt("execute", FAILED_BUILD);
  played.answer();

  expect(played.until().task("T1")).toMatchObject({ status: "done", attempts: 1 });
});

test("a build that fails after a refused host asks about that host", () => {
  const played = new PlayedRun();

  played.interrupt("triage", { ...FAILED_BUILD, denials: [{ host: "downloads.example.com", cause: "not_allowed" }] });

  expect(played.state.checkpoints).toMatchObject([
    {
      question: expect.stringContaining("downloads.example.com"),
      context: expect.stringContaining("The build failed."),
    },
  ]);
});

test.each([
  "node: .env.test: not found",
  "Error: ENOENT: no such file or directory, open '/workspace/.env.test'",
  'Error: @prisma/client did not initialize yet. Please run "prisma generate"',
])("a suite that ends with %j could not start", (output) => {
  expect(obstacleOf({ kind: "test", exitCode: 1, output, report: null })?.cause).toBe("start");
});

test.each([
  [{ value: "short" }, /6 characters/],
  [{ name: "1A" }, /name has letters/],
  [{ name: "https_proxy" }, /sets https_proxy itself/],
  [{ name: "ANTHROPIC_API_KEY" }, /agents cannot be given it/],
  ...["../a", "/etc/a", "a/.git/config", "a/", "a\nb"].map((name) => [{ type: "file", name }, /inside the repository/]),
])("the variable %j is refused", (fields, why) => {
  expect(refusalOfVariable(aVariable(fields))).toMatch(why);
});

test("checks may have a key that agents may not, and a plain value may be short", () => {
  expect(refusalOfVariable(aVariable({ name: "ANTHROPIC_API_KEY", sessions: ["check"] }))).toBeNull();
  expect(refusalOfVariable(aVariable({ value: "", secret: false }))).toBeNull();
});

test("a secret is hidden as JSON and URLs write it, and a secret file line by line, but not its plain settings", () => {
  const file =
    'NODE_ENV=development\nDB_PASSWORD="made up" # ours\nURL=https://a.test/made-up-path\nbWFkZS11cC1iYXNlNjQtbGluZQ==';

  const texts = textsToRedact([
    aVariable({ value: 'made"up/1' }),
    aVariable({ value: "plain-value", secret: false }),
    aVariable({ type: "file", value: file }),
  ]);

  const hidden = ['made"up/1', 'made\\"up/1', "made%22up%2F1", "made up", "https://a.test/made-up-path"];
  expect(texts).toEqual(expect.arrayContaining([...hidden, "bWFkZS11cC1iYXNlNjQtbGluZQ=="]));
  expect(texts).not.toContain("development");
  expect(texts).not.toContain("plain-value");
});

test("a secret's parts are hidden too: the password in an address, and a private key in JSON", () => {
  const account = {
    type: "account",
    private_key: "-----BEGIN KEY-----\nbWFkZS11cC1wcml2YXRlLWtleQ\n-----END KEY-----\n",
  };

  const texts = textsToRedact([
    aVariable({ value: "postgres://app:made-up-word@db.example.com/app" }),
    aVariable({ value: JSON.stringify(account) }),
  ]);

  expect(texts).toEqual(expect.arrayContaining(["made-up-word", "bWFkZS11cC1wcml2YXRlLWtleQ"]));
  expect(texts).not.toContain("account");
});

test("the commonplaces of a secret file for tests are no secrets, since code is full of them", () => {
  const file = `DB_PASSWORD=postgres
JWT_SECRET=secret
API_URL=http://localhost:3000
DATABASE_URL=postgres://postgres:postgres@127.0.0.1:5432/app
CACHE_URL=redis://:made-up-word@localhost:6379`;

  const texts = textsToRedact([aVariable({ type: "file", value: file })]);

  expect(texts.filter((text) => !text.startsWith("DB_PASSWORD"))).toEqual(["made-up-word"]);
});
