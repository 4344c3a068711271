import { probeAnswerSchema } from "@/lib/contracts/answers/probe";
import { answerFormat, paragraphs } from "./format";

export const PROBE_FILE = "tool-call.txt";

export function probePrompt(): string {
  return paragraphs(
    "This is a test of whether you can use your tools. Run this one command with your shell tool, in the current directory, and do nothing else:",
    `touch ${PROBE_FILE}`,
    answerFormat(probeAnswerSchema, { ran: true }, "`ran`: whether the command succeeded."),
  );
}
