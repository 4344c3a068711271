import type { RunStatus } from "@/lib/contracts/words";
import { waitsForTurn } from "../lookup";
import type { RunState } from "../state";
import type { Manifest, Part } from "./family";
import { heldBackBy, nameOf, partsListed } from "./manifest";

interface Status {
  status: RunStatus;
  reason: string;
}

/** What a run waits for in its family. Null where its own state says how it stands. */
export function familyStatusOf(state: RunState): Status | null {
  const { manifest, pause } = state.run;
  if (state.checkpoints.length > 0 || pause === "now") return null;
  if (waitsForTurn(state) && !pause)
    return { status: "running", reason: "Parts run one at a time. This one goes on when it is given the turn." };
  if (!manifest) return null;

  const active = manifest.parts.find(({ status }) => status === "active");
  const stuck = manifest.parts.filter(({ status }) => status === "stuck");
  if (active) return statusThrough(active, stuck, manifest);
  if (pause) return null;

  const finished = manifest.parts.find(({ status }) => status === "finished");
  if (finished)
    return { status: "running", reason: `${nameOf(finished)} is being joined to the parts that went on without it.` };
  return stuck[0] ? { status: "waiting", reason: whyStuck(stuck[0], manifest) } : null;
}

function statusThrough({ number, title, progress }: Part, stuck: Part[], { parts }: Manifest): Status {
  const { status, sentence } = progress ?? { status: "running", sentence: "" };
  const verb = status === "waiting" ? "waits for an answer:" : status === "paused" ? "is paused." : "is under way.";
  const numbers = stuck.map((part) => part.number);
  const beside = stuck.length > 0 ? ` Stuck meanwhile: ${partsListed(numbers)}.` : "";
  return { status, reason: `Part ${number} of ${parts.length}, “${title}”, ${verb} ${sentence}${beside}` };
}

function whyStuck(part: Part, manifest: Manifest): string {
  const held = heldBackBy(manifest, part);
  const holding = held.length > 0 ? `, and holds back ${partsListed(held)}` : "";
  return `${nameOf(part)} is stuck${holding}. ${part.progress?.sentence}`;
}
