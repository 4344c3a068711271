import { peerSays, standStill } from "./crew";
import { PlayedRun } from "./played-run";

const ALL_THREE = { vendors: ["anthropic", "openai", "google"] };

/** A run whose crew has just begun. */
export const aCrew = ({ settings = ALL_THREE, ...options } = {}) =>
  new PlayedRun({ workflow: "crew", settings, ...options }).until("crew");

export const attemptOf = (played) => played.state.attempts[0];
export const member = (played, part) => played.state.phases.find(({ spec }) => spec.part === part);
const liveOf = (played, kind) => played.live.filter((phase) => phase.kind === kind);
export const vendorsOf = (played, kind) => liveOf(played, kind).map(({ agent }) => agent.vendor);
export const untilFinalReview = (played) => played.until("peer_review");

export function allStandStill(played) {
  for (const phase of played.live.filter(({ frozen }) => frozen)) standStill(played, phase);
  return played;
}

/** Those past the last of `reviews` approve. */
export function reviewersSay(played, ...reviews) {
  for (const [index, phase] of liveOf(played, "peer_review").entries())
    played.finish(phase, reviews[index] ?? peerSays("approved"));
  return played;
}
