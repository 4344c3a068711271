import type { Report } from "@/lib/contracts/report";
import type { Manifest, Part } from "./family";

/** What a parent's report says of the parts that it cannot vouch for. */
export function partsNotProven(manifest: Manifest | null): Report["notProven"] {
  return (manifest?.parts ?? [])
    .filter(({ status }) => status !== "verified")
    .map((part) => ({ about: "part", subject: `Part ${part.number}: ${part.title}`, reason: reasonOf(part) }));
}

function reasonOf({ status }: Part): string {
  if (status === "unverified") return "People accepted it without full proof.";
  return status === "left_out" ? "People went on without it." : "It was not delivered.";
}
