import { bullets } from "@/lib/core/text";
import { block } from "./format";

const FINDINGS_SHOWN = 40;

export function peerFindingsBlock(findings: string[]): string {
  return block(
    "findings",
    bullets(findings.slice(-FINDINGS_SHOWN)),
    "Other agents have reviewed a snapshot of your work. This is what they found, oldest first, with what the lead or people said about it, which outranks them. Mend each point that still stands. If one is mistaken, say why in your summary:",
  );
}
