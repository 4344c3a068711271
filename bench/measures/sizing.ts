import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import type { Vendor } from "@/lib/contracts/words";
import { after, narrating, shell } from "@/lib/scripted-model/steps";
import { withConnection } from "@/scripts/database/connection";
import { readSettings } from "@/scripts/launch/settings";
import { withLiveDatabase } from "@/scripts/launch/with-database";
import { until } from "@/scripts/support/until";
import type { Measure } from "../measure";
import { type Part, usageByPart } from "../support/process-tree";
import type { Product } from "../support/product";
import { AT_WORK } from "../support/project";
import { rounded, sample } from "../support/statistics";
import { withTeam } from "../support/team";

const SESSIONS = 4;
const TURNS = 20;
const WAIT_SECONDS = 10;
const NARRATION = "I will read the next module before I change anything. ".repeat(8);

const CLIS: [Vendor, name: string, title: string][] = [
  ["anthropic", "claude", "Claude Code"],
  ["openai", "codex", "Codex"],
  ["google", "gemini", "Gemini CLI"],
];

/** What docs/operations.md sizes a service from. */
export const sizing: Measure[] = CLIS.map(([vendor, name, title]) => ({
  name: `sizing-${name}`,
  title: `What a session of ${title} costs`,
  method:
    `${SESSIONS} executors at once each take ${TURNS} turns, in which the model says 400 characters and reads a file ` +
    `of 2 KB through the shell. Then they wait ${WAIT_SECONDS} s for the model. Memory (PSS) and CPU are read from ` +
    "/proc, writes from Postgres's transaction counter and its log, and disk with du.",
  unit: "MB",
  target: { atMost: 1000 },
  async take(shared) {
    const product = await shared();
    let begin = (): void => undefined;
    const begun = new Promise<void>((resolve) => (begin = resolve));
    const turn = (_: unknown, index: number) =>
      after(begun, narrating(NARRATION, shell(`cat src/part-${index % 10}/module-${index}.js`)));
    const script = { executor: () => [...Array.from({ length: TURNS }, turn), ...AT_WORK] };

    return withTeam(product, { vendor, script }, async ({ model, startRun }) => {
      const allReach = (turns: number): Promise<void> =>
        until(
          "the executors",
          () => model.sessions("executor").filter((one) => one.turns >= turns).length === SESSIONS,
          600,
        );
      await sample(SESSIONS, () => startRun());
      await allReach(1);
      const started = await reading(product);
      begin();
      await allReach(TURNS + 1);
      const worked = await reading(product);
      await sleep(WAIT_SECONDS * 1000);
      const waited = await reading(product);
      const { stdout } = await execa("du", ["--summarize", "--block-size=1K", join(product.dataDir, "sessions")]);

      const detail = [
        `CPU to start: ${rounded(started.usage.sessions.cpuSeconds / SESSIONS)} s.`,
        `A turn: ${costOf(started, worked, SESSIONS * TURNS)}.`,
        `A second of waiting: ${costOf(worked, waited, SESSIONS * WAIT_SECONDS)}.`,
        `Its directory: ${rounded(parseInt(stdout) / 1024 / SESSIONS)} MB.`,
        `The worker: ${rounded(worked.usage.worker.megabytes)} MB. Database connections: ${worked.connections}.`,
      ];
      return { value: worked.usage.sessions.megabytes / SESSIONS, detail: detail.join("\n") };
    });
  },
}));

interface Counters {
  writes: number;
  logBytes: number;
  storedBytes: number;
  connections: number;
}

type Reading = Counters & { usage: ReturnType<typeof usageByPart> };

async function reading({ pid, dataDir }: Product): Promise<Reading> {
  const usage = usageByPart(pid);
  const { rows } = await withLiveDatabase(readSettings({ PROOFLINE_DATA_DIR: dataDir }), (url) =>
    withConnection(url, (db) =>
      db.query<Counters>(`
        SELECT pg_current_xact_id()::text::float AS writes,
               (pg_current_wal_insert_lsn() - '0/0')::float AS "logBytes",
               pg_database_size(current_database())::float AS "storedBytes",
               (SELECT count(*)::float - 1 FROM pg_stat_activity WHERE backend_type = 'client backend') AS connections`),
    ),
  );
  return { ...(rows[0] as Counters), usage };
}

function costOf(from: Reading, to: Reading, count: number): string {
  const each = (read: (reading: Reading) => number): number => rounded((read(to) - read(from)) / count);
  const cpu = (part: Part): string => `${part} ${each(({ usage }) => usage[part].cpuSeconds * 1000)}`;
  return [
    `ms of CPU: ${(["sessions", "worker", "Postgres", "Redis"] as const).map(cpu).join(", ")}`,
    `${each(({ writes }) => writes)} writing transactions`,
    `${each(({ logBytes }) => logBytes / 1024)} KB of log`,
    `${each(({ storedBytes }) => storedBytes / 1024)} KB stored`,
  ].join("; ");
}
