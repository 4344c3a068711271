import type { ReactNode } from "react";
import { Tag } from "@/app/_ui/tag";
import type { ReportedFile, ReportedTest } from "@/lib/contracts/report";
import { Disclosure } from "../_run/disclosure";
import { SECTION_HEADING } from "../_run/section-heading";

const SHOWN_UNFOLDED = 30;
const AGREED = { plan: "Named in the plan", people: "Approved by people" };

export function ReportedFiles(props: { title: string; files: (ReportedFile & Partial<ReportedTest>)[] }): ReactNode {
  const { title, files } = props;
  return (
    <Disclosure
      openAtFirst={files.length <= SHOWN_UNFOLDED}
      summaryClassName={SECTION_HEADING}
      summary={
        <span className="flex-1">
          {title} <Tag>{files.length}</Tag>
        </span>
      }
    >
      <ul aria-label={title} className="border-b px-4 py-1.5">
        {files.length === 0 && <li className="text-text-3 py-1">None.</li>}
        {files.map(({ path, oldPath, status, additions, deletions, binary, agreed }) => (
          <li key={path} className="flex flex-wrap items-center gap-x-2 py-1">
            <span className="mono min-w-0 wrap-anywhere">{oldPath ? `${oldPath} → ${path}` : path}</span>
            <Tag>{status}</Tag>
            {agreed && <Tag>{AGREED[agreed]}</Tag>}
            <span className="mono text-text-3 ml-auto">{binary ? "binary" : `+${additions} −${deletions}`}</span>
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}
