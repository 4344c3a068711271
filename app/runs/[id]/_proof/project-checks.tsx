import type { ReactNode } from "react";
import { ChecksLink } from "@/app/_ui/checkpoint/checks-link";
import type { EvidenceView } from "@/lib/contracts/run-records";
import { checkKindSchema } from "@/lib/contracts/words";
import { useRun } from "../_run/run-context";
import { SectionHeading } from "../_run/section-heading";
import { checkName, hasEnded } from "../_run/words";
import { Exhibits } from "./exhibits";
import { exhibitsOf, type Stop } from "./proof-line";
import { ProofHeading, ProofRow } from "./proof-row";
import { markOf, projectCheckWords } from "./verdict-words";

const TITLE = "The project’s own checks";

export function ProjectChecks({ evidence, stops }: { evidence: EvidenceView[]; stops: Stop[] }): ReactNode {
  const run = useRun();
  const checks = [...checkKindSchema.options, "app"].flatMap((kind) =>
    byCheck(evidence.filter((item) => item.kind === kind)),
  );
  return (
    <>
      {checks.length > 0 ? <ProofHeading title={TITLE} stops={stops} /> : <SectionHeading>{TITLE}</SectionHeading>}
      <ul aria-label={TITLE}>
        {checks.map((check) => (
          <ProjectCheck key={check.first.id} {...check} stops={stops} />
        ))}
      </ul>
      <div className="flex flex-wrap items-center justify-between gap-2 border-b px-4 py-2 empty:hidden">
        {checks.length === 0 && <p className="text-text-3">None has run.</p>}
        {!hasEnded(run) && <ChecksLink orgId={run.orgId} projectId={run.project.id} />}
      </div>
    </>
  );
}

interface OneCheck {
  first: EvidenceView;
  evidence: EvidenceView[];
}

function byCheck(evidence: EvidenceView[]): OneCheck[] {
  const checks = new Map<string, OneCheck>();
  for (const item of evidence) {
    const key = `${item.directory}\0${item.command}`;
    const check = checks.get(key) ?? { first: item, evidence: [] };
    check.evidence.push(item);
    checks.set(key, check);
  }
  return [...checks.values()];
}

function ProjectCheck({ first, evidence, stops }: OneCheck & { stops: Stop[] }): ReactNode {
  const exhibits = exhibitsOf(stops, evidence);
  const latest = exhibits.latest ?? exhibits.before;
  return (
    <ProofRow
      title={checkName(first)}
      check={first.command}
      verdict={latest ? markOf(latest) : "pending"}
      words={projectCheckWords(latest)}
      stops={stops}
      evidence={evidence}
    >
      <Exhibits command={first.command} exhibits={exhibits} />
    </ProofRow>
  );
}
