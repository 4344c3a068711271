import { type Part, SEAT_NAMES } from "@/lib/contracts/crew";
import { bullets, listed } from "@/lib/core/text";
import type { Crew, Member } from "@/lib/core/workflows/crew/state";
import { block, lines, paragraphs } from "../format";

const SIGNALS_SHOWN = 40;

function describeAssignment({ part, assignment: { work, files } }: Member): string {
  return lines(`${SEAT_NAMES[part]} (\`${part}\`)`, work, `Owns: ${listed(files) || "no file"}`);
}

export function assignmentsBlock(members: Member[], introduction: string): string {
  return block("assignments", paragraphs(...members.map(describeAssignment)), introduction);
}

export function interfacesBlock({ interfaces }: Crew): string {
  return block(
    "crew-interfaces",
    interfaces,
    "The interfaces between the assignments. Every agent keeps to them exactly:",
  );
}

export function signalsBlock({ signals }: Crew, parts: readonly Part[], introduction: string): string {
  const shown = signals.filter(({ part }) => parts.includes(part)).slice(-SIGNALS_SHOWN);
  return block("signals", bullets(shown.map(({ part, name, text }) => `${part}, ${name}: ${text}`)), introduction);
}
