import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { aMetCriterion, HEAD, someEvidence } from "@/test/core/report-facts";
import { scratchFolder } from "@/test/loopback";
import { judgeCheck } from "../checks/judge-check";
import { shellQuote } from "../text";
import { rerunScript } from "./rerun-script";

function aFolder(files) {
  const folder = join(scratchFolder(), "it's a folder");
  for (const [path, content] of Object.entries<string>(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

async function rerun({ criteria, files = [], checks = [], timeoutSeconds = 60 }) {
  const clone = aFolder({ "sum.txt": "5\n", "api/checks/own.txt": "" });
  const git = (...args) =>
    execa("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], { cwd: clone });
  await git("init");
  await git("add", ".");
  await git("commit", "-m", "Start");
  const download = aFolder({
    "rerun.sh": rerunScript({ report: { run: { commit: HEAD }, criteria, checks }, files, timeoutSeconds }),
    ...Object.fromEntries(files.map(({ path, content }) => [`checks/${path}`, content])),
  });

  const { exitCode, stdout, stderr } = await execa("bash", [join(download, "rerun.sh"), clone], { reject: false });
  expect(stderr).toBe("");
  expect((await git("status", "--porcelain")).stdout).toBe("");
  return { exitCode, stdout, lines: stdout.match(/^(PASS|FAIL|SKIP).*/gm) };
}

const criterion = (id, command, fields = {}) => aMetCriterion(id, { command, ...fields });
const AT_MOST_50 = { op: "<=", value: 50, unit: "ms" };

test("it installs, finds the checks' files, lays overlays over a copy, and leaves the clone alone", async () => {
  const { exitCode, lines } = await rerun({
    checks: [
      someEvidence({ kind: "install", directory: "api", command: "touch installed" }),
      someEvidence({ command: "test -f sum.txt" }),
    ],
    files: [
      { path: "sum.sh", content: '. /checks/lib/want.sh; test "$(cat /workspace/sum.txt)" = "$want"' },
      { path: "lib/want.sh", content: "want=5" },
      { path: "test/it's here.sh", content: "test -f api/checks/own.txt -a -f api/installed", overlay: true },
    ],
    criteria: [
      criterion("C1", 'echo 6 > sum.txt; sleep 600 & sh "test/it\'s here.sh"', { text: "It's $(exit) `safe`\n%s" }),
      criterion("C2", "/checks/sum.sh"),
      criterion("C3", "echo 99; echo 'p95: 12.5 ms'", { target: AT_MOST_50 }),
      criterion("C4", null, { decidedBy: "person" }),
      criterion("C5", null, { decidedBy: "project_checks" }),
    ],
  });

  expect(lines).toEqual([
    "PASS  C1: It's $(exit) `safe` %s",
    "PASS  C2: It works.",
    "PASS  C3: It works. (measured 12.5, must be <= 50)",
    "SKIP  C4: It works. (no command decides it)",
    "PASS  C5: It works.",
  ]);
  expect(exitCode).toBe(0);
});

test("a failure inside a pipe, a missed target and a missing number each fail, and the rest still run", async () => {
  const { exitCode, lines, stdout } = await rerun({
    criteria: [
      criterion("C1", "(echo Wrong sum; exit 3) | tail"),
      criterion("C2", "echo 1,200", { target: AT_MOST_50 }),
      criterion("C3", "echo fast", { target: AT_MOST_50 }),
      criterion("C4", "true"),
    ],
  });

  expect(lines).toEqual([
    "FAIL  C1: It works. (exit code 3)",
    "FAIL  C2: It works. (measured 1200, must be <= 50)",
    "FAIL  C3: It works. (it printed no number last)",
    "PASS  C4: It works.",
  ]);
  expect(stdout).toMatch(/about another commit.*Wrong sum/s);
  expect(exitCode).toBe(1);
});

test("after a failed install no criterion runs", async () => {
  const checks = [someEvidence({ kind: "install", command: "false" })];

  expect(await rerun({ checks, criteria: [criterion("C1", "true")] })).toMatchObject({ exitCode: 2, lines: null });
});

test("it reads a metric's number as the engine does", async () => {
  const outputs = ["7 of p95", "-3.5", "run-4", "1e-3 s", "1,5", "2,000,000.5", "12ms\n\n", "v1.2.3"];
  const { lines } = await rerun({
    criteria: outputs.map((output) => criterion("C", `echo ${shellQuote(output)}`, { target: AT_MOST_50 })),
  });

  const measured = lines.map((line) => /measured (\S+),/.exec(line)).map((match) => match && Number(match[1]));
  const check = (output) => ({ kind: "criterion", exitCode: 0, output, report: null });
  expect(measured).toEqual(outputs.map((output) => judgeCheck(check(output), AT_MOST_50).value));
});
