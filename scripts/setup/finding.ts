/** One line of `proofline doctor`. */
export interface Finding {
  name: string;
  /** `warning`: Proofline runs without it, and can do less. */
  status: "ok" | "warning" | "failed";
  detail: string;
  /** A line for a shell. */
  fix: string | null;
}
