import type { Candidate } from "../phase";
import type { Attempt } from "../state";

export function candidateOf({ id, candidate }: Attempt): Candidate {
  if (!candidate) throw new Error(`The attempt ${id} is at the gate without a candidate.`);
  return candidate;
}
