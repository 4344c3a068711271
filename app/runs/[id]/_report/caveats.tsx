import { Fragment, type ReactNode } from "react";
import { Markdown } from "@/app/_ui/markdown";
import type { Report } from "@/lib/contracts/report";
import { bullets, shortCommit } from "@/lib/core/text";
import { SectionHeading } from "../_run/section-heading";
import { checkName } from "../_run/words";

/** What a reader should know before trusting the verdict. */
export function Caveats({ report }: { report: Report }): ReactNode {
  const notProven = report.notProven.map(({ subject, reason }) => ({ subject, body: <Markdown>{reason}</Markdown> }));
  const sections: Record<string, { subject: string; body: ReactNode }[]> = {
    "What is not proven":
      notProven.length > 0 ? notProven : [{ subject: "Only what no criterion or check covers", body: null }],
    "Failures that were there before": report.inherited.map(({ evidence, failures }) => ({
      subject: checkName(evidence),
      body: <Code>{failures.length > 0 ? bullets(failures) : evidence.command}</Code>,
    })),
    "Flaky checks": report.flaky.map((evidence) => ({
      subject: checkName(evidence),
      body: `It failed at ${shortCommit(evidence.commit)}, and passed when run once more.`,
    })),
    "Comments that silence a checker": report.suppressions.map(({ path, line, text }) => ({
      subject: `${path}:${line}`,
      body: <Code>{text}</Code>,
    })),
    "Findings of secrets that people allowed": report.allowedSecrets.map(({ path, line, rule }) => ({
      subject: `${path}:${line}`,
      body: rule,
    })),
  };
  return Object.entries(sections)
    .filter(([, items]) => items.length > 0)
    .map(([title, items]) => (
      <Fragment key={title}>
        <SectionHeading>{title}</SectionHeading>
        <ul aria-label={title}>
          {items.map(({ subject, body }, index) => (
            <li key={index} className="border-b px-4 py-2 wrap-anywhere">
              <p className="font-medium">{subject}</p>
              <div className="text-detail text-text-2">{body}</div>
            </li>
          ))}
        </ul>
      </Fragment>
    ));
}

function Code({ children }: { children: string }): ReactNode {
  return <p className="mono whitespace-pre-wrap">{children}</p>;
}
