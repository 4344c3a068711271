import type { ReactNode } from "react";
import { Output } from "@/app/runs/[id]/_run/output";
import type { RunEvent } from "@/lib/contracts/events";

const SHOWN_LENGTH = 100_000;

export function PreviewLog({ events }: { events: RunEvent[] }): ReactNode {
  const text = events.map(lineOf).join("").slice(-SHOWN_LENGTH).trim();
  // A reversed column stays scrolled to its end until the reader scrolls away.
  return <Output className="flex max-h-[50dvh] flex-col-reverse">{text || "Nothing has been printed yet."}</Output>;
}

function lineOf(event: RunEvent): string {
  switch (event.type) {
    case "check.started":
      return `\n$ ${event.command}\n`;
    case "check.output":
      return event.text;
    case "notice":
      return `${event.text}\n`;
    case "host.refused":
      return `[The sandbox was refused a connection to ${event.host}.]\n`;
    default:
      return "";
  }
}
