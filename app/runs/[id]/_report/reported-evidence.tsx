import clsx from "clsx";
import type { ReactNode } from "react";
import { VerdictMark } from "@/app/_ui/marks";
import type { Report, ReportedCriterion } from "@/lib/contracts/report";
import type { CriterionView } from "@/lib/contracts/runs";
import { Assessment } from "../_proof/assessment";
import { CriterionTitle } from "../_proof/criterion-title";
import { Exhibits } from "../_proof/exhibits";
import { markOf, projectCheckWords } from "../_proof/verdict-words";
import { Disclosure } from "../_run/disclosure";
import { SectionHeading } from "../_run/section-heading";
import { ShortId } from "../_run/short-names";
import { checkName, VERDICT_COLOURS } from "../_run/words";

type Mark = CriterionView["verdict"];

const OUTCOMES: Record<ReportedCriterion["outcome"], { mark: Mark; outcome: string }> = {
  proven: { mark: "pass", outcome: "Proven" },
  guard: { mark: "pass", outcome: "A guard" },
  confirmed: { mark: "pass", outcome: "Confirmed by a person" },
  failed: { mark: "fail", outcome: "Failed" },
  unproven: { mark: "pending", outcome: "Not proven" },
};

export function ReportedCriteria({ criteria }: Pick<Report, "criteria">): ReactNode {
  return (
    <Rows title="Criteria and their evidence">
      {criteria.map((criterion) => {
        const { id, outcome, statement, command, before, after, assessment } = criterion;
        const exhibits = { before: before ?? undefined, stopped: undefined, latest: after ?? undefined };
        return (
          <Row key={id} id={id} title={<CriterionTitle {...criterion} />} detail={statement} {...OUTCOMES[outcome]}>
            {command && <Exhibits command={command} exhibits={exhibits} />}
            {assessment && <Assessment {...assessment} />}
            {!command && !assessment && <p className="text-detail text-text-2">It has no command of its own.</p>}
          </Row>
        );
      })}
    </Rows>
  );
}

export function ReportedChecks({ checks }: Pick<Report, "checks">): ReactNode {
  return (
    <Rows title="The project’s own checks">
      {checks.map((check) => (
        <Row
          key={check.id}
          title={checkName(check)}
          detail={<span className="mono">{check.command}</span>}
          mark={markOf(check)}
          outcome={projectCheckWords(check).headline}
        >
          <Exhibits command={check.command} exhibits={{ before: undefined, stopped: undefined, latest: check }} />
        </Row>
      ))}
    </Rows>
  );
}

function Rows({ title, children }: { title: string; children: ReactNode[] }): ReactNode {
  if (children.length === 0) return null;
  return (
    <>
      <SectionHeading>{title}</SectionHeading>
      <ul aria-label={title}>{children}</ul>
    </>
  );
}

interface RowProps {
  id?: string;
  title: ReactNode;
  detail: ReactNode;
  mark: Mark;
  outcome: string;
  children: ReactNode;
}

function Row({ id, title, detail, mark, outcome, children }: RowProps): ReactNode {
  const summary = (
    <>
      <VerdictMark verdict={mark} size={17} />
      {id && <ShortId>{id}</ShortId>}
      <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4">
        <span className="min-w-0 flex-1 basis-64 wrap-anywhere">
          <span className="block font-medium">{title}</span>
          <span className="text-detail text-text-3 block">{detail}</span>
        </span>
        <span className={clsx("text-detail font-medium", VERDICT_COLOURS[mark])}>{outcome}</span>
      </span>
    </>
  );
  return (
    <li className="border-b">
      <Disclosure
        summary={summary}
        className="data-open:bg-sunken"
        summaryClassName="hover:bg-sunken min-h-12 px-4 py-1.25"
      >
        <div className="space-y-2 px-4 pb-3 @2xl:pl-10.5">{children}</div>
      </Disclosure>
    </li>
  );
}
