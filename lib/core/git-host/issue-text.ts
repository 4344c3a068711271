import type { RunStatus } from "@/lib/contracts/words";
import { blocks, plain } from "../report/markdown-parts";
import { shortCommit } from "../text";
import { withoutHiddenComments } from "./hidden-comments";
import { inertText } from "./inert";

export interface IssueText {
  title: string;
  body: string;
}

interface RunOfIssue {
  url: string;
  status: RunStatus;
  headCommit: string;
  pullRequestUrl: string | null;
}

export function briefOfIssue({ title, body }: IssueText, url: string): string {
  const shown = withoutHiddenComments(body.replace(/\r\n?/g, "\n"));
  return blocks(`# ${title.trim()}`, shown.trim(), `This brief is the issue ${url}`);
}

/** It holds nothing that an agent wrote: an issue may be public where the run is not. */
export function commentOnRun({ url, status, headCommit, pullRequestUrl }: RunOfIssue): string {
  if (status === "cancelled") return `Proofline's [run](${url}) for this issue was cancelled.`;
  if (status !== "verified" && status !== "unverified")
    return `Proofline is working on this issue. [Follow the run](${url}), and answer its questions there.`;

  const verdict = status === "verified" ? "**verified**" : "**not verified**: people accepted it without full proof";
  return blocks(
    `Proofline's [run](${url}) for this issue has finished at \`${shortCommit(headCommit)}\`, and is ${verdict}.`,
    [`[Read the report](${url}?tab=report)`, pullRequestUrl && `[Review the pull request](${pullRequestUrl})`]
      .filter(Boolean)
      .join(" · "),
  );
}

export function commentOnRefusal(refusal: string): string {
  return blocks(
    `Proofline could not start a run for this issue. ${inertText(plain(refusal))}`,
    "To try again, take the label off and put it back.",
  );
}
