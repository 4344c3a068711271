import { setTimeout as sleep } from "node:timers/promises";
import { followEvents } from "@/lib/client/follow-events";
import { AppError, isAppError } from "@/lib/contracts/errors";
import type { RunView } from "@/lib/contracts/runs";
import { ENDED_STATUSES } from "@/lib/contracts/words";
import { type OpenCheckpoint, openCheckpoints } from "../open-checkpoints";
import type { Server } from "../server";
import { checkpointLines } from "./checkpoint-lines";
import type { Screen } from "./screen";

const OUTAGE_LIMIT_MINUTES = 10;
const RETRY_MS = 1000;

/** The events after which the run's view may differ. */
const CHANGES = /^(run\.|task\.|plan\.|checkpoint\.|parts$|phase\.ended$)/;

interface Standing {
  run: RunView;
  open: OpenCheckpoint[];
}

interface Following {
  screen: Screen;
  /** The number of the last event that is not to be shown. */
  after: number;
  /** Whether to stay while the run waits for people. */
  wait: boolean;
  stop: AbortSignal;
}

/** Shows the run until it ends or waits, or until `stop`. An outage loses no event, and shows none twice. */
export async function followRun(server: Server, first: RunView, following: Following): Promise<Standing> {
  const { screen, after, wait, stop } = following;
  const { api, token } = server;
  const outage = outageWatch(screen);
  const signal = AbortSignal.any([stop, outage.signal]);
  let standing: Standing = { run: first, open: await openCheckpoints(api, first) };
  const asked = new Set<string>();

  /** A parent says that it waits until its part has told it of the answer, so only an open checkpoint counts. */
  const isOver = ({ run, open }: Standing): boolean =>
    ENDED_STATUSES.includes(run.status) || (!wait && run.status === "waiting" && open.length > 0);

  async function read(): Promise<Standing> {
    const run = await api.getRun(first.id);
    return { run, open: await openCheckpoints(api, run) };
  }

  async function refresh(): Promise<void> {
    while (!signal.aborted) {
      try {
        standing = await read();
        // A view may be ahead of its own `lastSeq`. That of the next one takes in the event that ended the run.
        if (isOver(standing)) standing = await read();
        return outage.report(null);
      } catch (error) {
        if (!isAppError(error) || (error.code !== "internal" && error.code !== "rate_limited")) throw error;
        outage.report(error.message);
        await sleep(RETRY_MS);
      }
    }
  }

  /** Says whether there is nothing more to wait for. */
  function showUpTo(seq: number): boolean {
    screen.state(standing.run);
    if (seq < standing.run.lastSeq) return false;
    if (isOver(standing)) return true;
    const isNew = standing.open.some(({ checkpoint }) => !asked.has(checkpoint.id));
    if (isNew) screen.lines(checkpointLines(server, standing.open));
    for (const { checkpoint } of standing.open) asked.add(checkpoint.id);
    return false;
  }

  if (showUpTo(after)) return standing;
  const url = (from: number) => api.eventsUrl(first.id, from);
  for await (const event of followEvents({ url, token, after, signal, onTrouble: outage.report })) {
    screen.event(event);
    if (event.seq > standing.run.lastSeq && CHANGES.test(event.type)) await refresh();
    if (showUpTo(event.seq)) break;
  }
  outage.signal.throwIfAborted();
  return standing;
}

function outageWatch(screen: Screen): { signal: AbortSignal; report(trouble: string | null): void } {
  const givenUp = new AbortController();
  let since: number | null = null;
  return {
    signal: givenUp.signal,
    report(trouble) {
      screen.trouble(trouble);
      since = trouble === null ? null : (since ?? performance.now());
      if (since === null || performance.now() - since < OUTAGE_LIMIT_MINUTES * 60_000) return;
      const advice = "The run is not lost: `proofline watch` follows it again.";
      givenUp.abort(new AppError("internal", `${trouble} Gave up after ${OUTAGE_LIMIT_MINUTES} minutes. ${advice}`));
    },
  };
}
