import type { PeerDecision, PeerFinding, PeerReview, Seat } from "@/lib/contracts/crew";
import { CLI_NAMES, type Vendor } from "@/lib/contracts/words";
import type { Builder } from "./lookup";

/** Each vendor reads the others' work. Work that only its own vendor is left for gets a fresh session of that one. */
export function chooseReviewers(subjects: Builder[], vendors: Vendor[]): { vendor: Vendor; of: Seat[] }[] {
  const reviewers = new Map<Vendor, Seat[]>();
  for (const { seat, vendor: author, authors } of subjects) {
    const others = vendors.filter((vendor) => vendor !== author);
    const strangers = others.filter((vendor) => !authors.includes(vendor));
    for (const vendor of [strangers, others].find(({ length }) => length > 0) ?? [author])
      reviewers.set(vendor, [...(reviewers.get(vendor) ?? []), seat]);
  }
  return [...reviewers].map(([vendor, of]) => ({ vendor, of }));
}

export function decisionOn(reviews: PeerReview[]): PeerDecision {
  const saying = (verdict: PeerReview["verdict"]) => reviews.filter((review) => review.verdict === verdict);
  if (saying("blocker").length > 0) return "stop";
  if (saying("concerns").length > 1) return "pause";
  if (saying("concerns").length === 1) return "warn";

  const approved = saying("approved").flatMap(({ of }) => of);
  const wanted = reviews.flatMap(({ of }) => of);
  return wanted.length > 0 && wanted.every((seat) => approved.includes(seat)) ? "continue" : "unread";
}

/** Word for word, with who found it. An objection that names no agent of `seats` goes to all whose work was read. */
export function findingsOf({ vendor, of, verdict, summary, findings }: PeerReview, seats: Seat[]): PeerFinding[] {
  const objects = verdict === "concerns" || verdict === "blocker";
  const said = findings.length === 0 && objects ? of.map((to) => ({ to, text: summary })) : findings;
  return said.flatMap(({ to, text }) =>
    (seats.includes(to) ? [to] : of).map((seat) => ({ to: seat, text: `${CLI_NAMES[vendor]} (${verdict}): ${text}` })),
  );
}
