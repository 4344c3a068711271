import { obstacleOf } from "../checks/obstacle";
import type { CheckResult } from "../phase";
import { counted } from "../text";

/** What came of starting a web app once. */
export interface AppVisit {
  /** To a request for `/`. */
  reply: { url: string; status: number } | null;
  /** Whether it ever opened a port. */
  listened: boolean;
  /** Null while it was still running. */
  exitCode: number | null;
  output: string;
  seconds: number;
  /** Why screenshots are missing. */
  browserError: string | null;
  /** Names the limit of its session at which it was killed. */
  overrun?: string | null;
}

type AppJudgement = Pick<CheckResult, "verdict" | "standing" | "note">;

/** A sandbox reaches no outside host, and is given no address of a service. */
const LACKS_A_SERVICE = /\b(ENOTFOUND|EAI_AGAIN|ENETUNREACH)\b|\b(DATABASE|POSTGRES|MYSQL|REDIS|MONGO(DB)?)_UR[LI]\b/;

/** A 404 is an answer: an API need not have a page. */
export function answers({ reply }: AppVisit): boolean {
  return reply !== null && reply.status < 500;
}

export function isNoWebApp({ exitCode, listened }: AppVisit): boolean {
  return exitCode === 0 && !listened;
}

/** `failsOnBase` costs a session, so it is asked only when nothing else excuses the app. */
export async function judgeVisit(visit: AppVisit, failsOnBase: () => Promise<boolean>): Promise<AppJudgement> {
  if (visit.overrun) return notProven(visit.overrun);
  const what = describeVisit(visit);
  if (answers(visit)) {
    const note = visit.browserError ? `${what} Screenshots are missing: ${visit.browserError}` : what;
    return { verdict: "pass", standing: "passes", note };
  }
  const excuse = lackOf(visit) ?? ((await failsOnBase()) ? "It did not answer before this run either." : null);
  return excuse ? notProven(`${what} ${excuse}`) : { verdict: "fail", standing: "blocks", note: what };
}

export function notProven(note: string): AppJudgement {
  return { verdict: "inconclusive", standing: "not_proven", note };
}

function describeVisit({ reply, exitCode, seconds }: AppVisit): string {
  if (reply) return `The app answers ${reply.status} at ${reply.url}.`;
  if (exitCode !== null) return `The app exited with ${exitCode} before it answered.`;
  return `The app did not answer within ${counted(seconds, "second")}.`;
}

function lackOf({ exitCode, output }: AppVisit): string | null {
  const obstacle = obstacleOf({ kind: "app", exitCode, output, report: null });
  if (obstacle?.cause === "machine") return obstacle.detail;
  return LACKS_A_SERVICE.test(output) ? "It seems to need a service that the sandbox does not have." : null;
}
