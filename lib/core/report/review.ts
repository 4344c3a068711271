import type { Report } from "@/lib/contracts/report";
import { type PhaseKind, type Vendor, VENDOR_NAMES, vendorSchema } from "@/lib/contracts/words";
import { listed } from "../text";
import type { ReportFacts } from "./facts";

/** Only attempts that merged count: the others are not in the branch. */
export function reportReview({ mergedAttempts, phases, tasks }: ReportFacts): Report["review"] {
  const vendorsOf = (kind: PhaseKind, attempts: { id: string }[]): Vendor[] => {
    const own = phases.filter((phase) => phase.kind === kind && attempts.some(({ id }) => id === phase.attemptId));
    return vendorSchema.options.filter((vendor) => own.some(({ agent }) => agent?.vendor === vendor));
  };
  const authorsOf = (attempts: { taskKey: string }[]): Vendor[] => {
    const own = tasks.filter(({ key }) => attempts.some(({ taskKey }) => taskKey === key));
    return vendorSchema.options.filter((vendor) => own.some(({ authors }) => authors.includes(vendor)));
  };
  const selfReviewed = mergedAttempts.filter((attempt) =>
    vendorsOf("review", [attempt]).some((vendor) => authorsOf([attempt]).includes(vendor)),
  );
  const review = {
    authors: authorsOf(mergedAttempts),
    reviewers: vendorsOf("review", mergedAttempts),
    sameVendorTasks: tasks.filter(({ key }) => selfReviewed.some(({ taskKey }) => taskKey === key)).map(({ id }) => id),
  };
  const people = tasks.flatMap(({ id, status, takenOverBy }) =>
    status === "done" && takenOverBy ? `${takenOverBy.name} (${id}, by hand)` : [],
  );
  return { ...review, statement: describeReview(review, people) };
}

function describeReview(
  { authors, reviewers, sameVendorTasks }: Omit<Report["review"], "statement">,
  people: string[],
): string {
  if (reviewers.length === 0) return "No reviewed work has merged.";
  const named = (vendors: Vendor[]): string => listed(vendors.map((vendor) => VENDOR_NAMES[vendor]));
  const independence =
    sameVendorTasks.length > 0
      ? `For ${listed(sameVendorTasks)}, reviewer and author were the same vendor, whose models may share blind spots.`
      : "No task was reviewed by the vendor that wrote it.";
  const writers = [...(authors.length > 0 ? [`models of ${named(authors)}`] : []), ...people];
  return `Written by ${listed(writers)}, and reviewed by models of ${named(reviewers)}. ${independence}`;
}
