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
  const selfReviewed = mergedAttempts.filter((attempt) =>
    vendorsOf("review", [attempt]).some((vendor) => vendorsOf("execute", [attempt]).includes(vendor)),
  );
  const review = {
    authors: vendorsOf("execute", mergedAttempts),
    reviewers: vendorsOf("review", mergedAttempts),
    sameVendorTasks: tasks.filter(({ key }) => selfReviewed.some(({ taskKey }) => taskKey === key)).map(({ id }) => id),
  };
  return { ...review, statement: describeReview(review) };
}

function describeReview({ authors, reviewers, sameVendorTasks }: Omit<Report["review"], "statement">): string {
  if (reviewers.length === 0) return "No reviewed work has merged.";
  const named = (vendors: Vendor[]): string => listed(vendors.map((vendor) => VENDOR_NAMES[vendor]));
  const independence =
    sameVendorTasks.length > 0
      ? `For ${listed(sameVendorTasks)}, reviewer and author were the same vendor, whose models may share blind spots.`
      : "No task was reviewed by the vendor that wrote it.";
  return `Written by models of ${named(authors)}, and reviewed by models of ${named(reviewers)}. ${independence}`;
}
