import { createLogUpdate } from "log-update";
import type { RunEvent } from "@/lib/contracts/events";
import type { RunView } from "@/lib/contracts/runs";
import { oneLine } from "@/lib/core/text";
import { isTerminal, type Line, paint, printJson, printLines, render, warn } from "../terminal/output";
import { eventTeller } from "./event-lines";
import { headline } from "./run-lines";

const FRAME_MS = 100;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const MOST_TASKS = 5;
const MAX_FOOTER_LINE = 200;

/** Where a run that is being followed is shown. */
export interface Screen {
  event(event: RunEvent): void;
  state(run: RunView): void;
  lines(lines: Line[]): void;
  /** Null: the server answers again. */
  trouble(sentence: string | null): void;
  close(): void;
}

export function openScreen({ json, verbose = false }: { json?: boolean; verbose?: boolean }): Screen {
  if (json) return { ...plainScreen(false), event: printJson, lines() {} };
  return isTerminal(process.stdout) ? liveScreen(verbose) : plainScreen(verbose);
}

function plainScreen(verbose: boolean): Screen {
  const linesOf = eventTeller(verbose);
  let isInTrouble = false;
  return {
    event: (event) => printLines(linesOf(event)),
    state() {},
    lines: printLines,
    trouble(sentence) {
      if (sentence && !isInTrouble) warn(`${sentence} Trying again…`);
      isInTrouble = sentence !== null;
    },
    close() {},
  };
}

/** The same lines, above a footer that is redrawn in place. Lines wait for the next frame, however fast they come. */
function liveScreen(verbose: boolean): Screen {
  const linesOf = eventTeller(verbose);
  const footer = createLogUpdate(process.stdout, { showCursor: true });
  let waiting: Line[][] = [];
  let run: RunView | undefined;
  let trouble: string | null = null;
  let frame = 0;

  function flush(): void {
    footer.clear();
    printLines(waiting.flat());
    waiting = [];
  }

  const timer = setInterval(() => {
    if (waiting.some((lines) => lines.length > 0)) flush();
    if (run) footer(render(footerLines(run, trouble, frame++)));
  }, FRAME_MS);

  return {
    event: (event) => void waiting.push(linesOf(event)),
    state: (latest) => void (run = latest),
    lines: (lines) => void waiting.push(lines),
    trouble: (sentence) => void (trouble = sentence),
    close() {
      clearInterval(timer);
      flush();
    },
  };
}

function footerLines(run: RunView, trouble: string | null, frame: number): Line[] {
  const active = run.tasks.filter(({ status }) => status === "active").slice(0, MOST_TASKS);
  const details = [run.reason, ...active.map(({ id, title, attempts }) => `${id} ${title} (attempt ${attempts})`)];
  return [
    "",
    [paint("cyan", run.status === "running" ? `${SPINNER[frame % SPINNER.length]} ` : "● "), ...headline(run)],
    ...details.flatMap((detail) => (detail ? `  ${oneLine(detail, MAX_FOOTER_LINE)}` : [])),
    trouble ? paint("yellow", `  ${trouble} Trying again…`) : paint("dim", "  Ctrl-C stops watching. The run goes on."),
  ];
}
