import { type Progress, reportBuild } from "@/lib/engine/environment/builds";
import { repeatedWarning } from "@/lib/platform/repeated-warning";
import type { ProjectWork } from "./project-work";

const REPORT_MS = 1000;
const KEPT_LENGTH = 64_000;

const warn = repeatedWarning("A build's progress could not be stored");

/** Tells the phase's own log, and the build's row, which the Environment page and waiting workers read. */
export interface BuildLog {
  /** Fires with the phase's own, and when another worker has taken the build over. */
  signal: AbortSignal;
  begin(step: string): Promise<void>;
  write(text: string): void | Promise<void>;
  /** False if the build is no longer ours. */
  end(outcome: Progress): Promise<boolean>;
  close(): void;
}

export function openBuildLog(work: ProjectWork, buildId: string): BuildLog {
  const lost = new AbortController();
  const stop = () => lost.abort();
  work.signal.addEventListener("abort", stop);
  if (work.signal.aborted) stop();

  const progress = { step: "Start", log: "" };
  const report = (more?: Progress) => reportBuild(work.lease.orgId, buildId, { ...progress, ...more });
  const timer = setInterval(() => void report().then((isOurs) => isOurs || stop(), warn), REPORT_MS);
  const keep = (text: string) => (progress.log = (progress.log + text).slice(-KEPT_LENGTH));

  return {
    signal: lost.signal,
    async begin(step) {
      progress.step = step;
      keep(`${progress.log && "\n"}▸ ${step}\n`);
      await work.emit({ type: "notice", text: `Building the environment: ${step}.` });
    },
    write(text) {
      keep(text);
      return work.emit({ type: "check.output", text });
    },
    end: report,
    close() {
      clearInterval(timer);
      work.signal.removeEventListener("abort", stop);
    },
  };
}
