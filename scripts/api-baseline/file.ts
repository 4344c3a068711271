import { join } from "node:path";
import type { Places, Promises } from "./promises";

export const BASELINE_FILE = join(import.meta.dirname, "baseline.txt");

/** The steps that a place shares with the one before it are left empty: after `body.budget.usd`, `..tokens`. */
function formatPlaces(places: Places): string[] {
  let before: string[] = [];
  return [...places].map(([place, traits]) => {
    const steps = place.split(".");
    const shared = steps.findIndex((step, index) => step !== before[index]);
    before = steps;
    return [steps.map((step, index) => (index < shared ? "" : step)).join("."), ...traits].join(" ");
  });
}

function parsePlaces(entries: string[]): Places {
  let before: string[] = [];
  return new Map(
    entries.map((entry) => {
      const [place = "", ...traits] = entry.split(" ");
      before = place.split(".").map((step, index) => step || (before[index] ?? ""));
      return [before.join("."), traits];
    }),
  );
}

/** One line for each subject: its name, then each place with its traits. */
export function formatPromises(promises: Promises): string {
  const lines = [...promises].map(([subject, places]) => [subject, ...formatPlaces(places)].join(" | "));
  return `${lines.sort().join("\n")}\n`;
}

export function parsePromises(text: string): Promises {
  const lines = text
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split(" | "));
  return new Map(lines.map(([subject = "", ...entries]) => [subject, parsePlaces(entries)]));
}
