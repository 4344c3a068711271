import { availableParallelism, cpus, loadavg } from "node:os";
import { type Figure, isMet, type Measure } from "./measure";
import { rounded } from "./support/statistics";

export interface Taken {
  measure: Measure;
  figure: Figure;
}

const targetOf = ({ target }: Measure): number => ("atMost" in target ? target.atMost : target.atLeast);

function inUnit(value: number, { unit }: Measure): string {
  if (Number.isNaN(value)) return "not measured";
  const number = rounded(value).toLocaleString("en");
  return unit === "×" ? number : `${number} ${unit}`;
}

export function describeMachine(): string {
  const load = loadavg()[0]?.toFixed(1);
  return `${availableParallelism()} cores (${cpus()[0]?.model}), load ${load}, Node ${process.versions.node}`;
}

export function describeTaken({ measure, figure }: Taken): string {
  return `  Method: ${measure.method}\n  Result: ${inUnit(figure.value, measure)}. ${figure.detail}\n`;
}

/** In Markdown. */
export function tableOf(taken: Taken[]): string {
  const heading = ["Measure", "Peer", "Target", "Measured", "Met"];
  const rows = taken.map(({ measure, figure }) => [
    measure.title,
    measure.peer ?? "",
    inUnit(targetOf(measure), measure),
    inUnit(figure.value, measure),
    isMet(measure, figure) ? "yes" : "no",
  ]);
  const widths = heading.map((_, column) => Math.max(...[heading, ...rows].map((row) => row[column]?.length ?? 0)));
  return [heading, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}

/** One line. Values and targets are in the table's units; a value that could not be measured is null. */
export function jsonOf(taken: Taken[]): string {
  return JSON.stringify(
    taken.map(({ measure, figure }) => ({
      measure: measure.title,
      value: rounded(figure.value),
      target: targetOf(measure),
      met: isMet(measure, figure),
    })),
  );
}
