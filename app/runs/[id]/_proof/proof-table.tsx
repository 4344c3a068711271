import type { ReactNode } from "react";
import { Tag } from "@/app/_ui/tag";
import type { CriterionView, EvidenceView, ProofView } from "@/lib/contracts/runs";
import { checkKindSchema } from "@/lib/contracts/words";
import { useRun } from "../_run/run-context";
import { checkName, hasEnded, targetWords } from "../_run/words";
import { CheckFiles } from "./check-files";
import { exhibitsOf, type Stop, stopsOf } from "./proof-line";
import { ProofHeading, ProofRow } from "./proof-row";
import { criterionWords, projectCheckWords, type Standing } from "./verdict-words";

export function ProofTable({ proof, criteria }: { proof: ProofView; criteria: CriterionView[] }): ReactNode {
  const run = useRun();
  const stops = stopsOf(run, proof.evidence);
  const projectChecks = checkKindSchema.options
    .map((kind) => proof.evidence.filter((item) => item.kind === kind))
    .flatMap(byCommand);

  return (
    <>
      <ProofHeading title="Criterion and its check" stops={stops} />
      <ul aria-label="Criteria">
        {criteria.map((criterion) => {
          const evidence = proof.evidence.filter((item) => item.criterionId === criterion.id);
          const value = exhibitsOf(stops, evidence).latest?.value ?? null;
          return (
            <ProofRow
              key={criterion.id}
              id={criterion.id}
              title={<CriterionTitle {...criterion} />}
              command={criterion.command}
              verdict={criterion.verdict}
              words={criterionWords(criterion, hasEnded(run) ? [] : run.tasks, value)}
              stops={stops}
              evidence={evidence}
              tools={criterion.command && <CheckFiles command={criterion.command} files={proof.files} />}
            />
          );
        })}
      </ul>
      {projectChecks.length > 0 && (
        <>
          <ProofHeading title="The project’s own checks" stops={stops} />
          <ul aria-label="The project’s own checks">
            {projectChecks.map(({ first, evidence }) => (
              <ProjectCheck key={first.id} first={first} evidence={evidence} stops={stops} />
            ))}
          </ul>
        </>
      )}
    </>
  );
}

export function CriterionTitle(
  props: Pick<CriterionView, "text" | "kind"> & Partial<Pick<CriterionView, "target">>,
): ReactNode {
  return (
    <>
      {props.text} {props.kind === "anti" && <Tag title="This must not happen">anti</Tag>}
      {props.target && <Tag>{targetWords(props.target)}</Tag>}
    </>
  );
}

interface OneCheck {
  first: EvidenceView;
  evidence: EvidenceView[];
}

function byCommand(evidence: EvidenceView[]): OneCheck[] {
  const checks = new Map<string, OneCheck>();
  for (const item of evidence) {
    const check = checks.get(item.command) ?? { first: item, evidence: [] };
    check.evidence.push(item);
    checks.set(item.command, check);
  }
  return [...checks.values()];
}

function ProjectCheck({ first, evidence, stops }: OneCheck & { stops: Stop[] }): ReactNode {
  const { before, latest = before } = exhibitsOf(stops, evidence);
  const standing: Standing = { verdict: latest?.verdict ?? "pending", commit: latest?.commit ?? null, before: null };
  return (
    <ProofRow
      title={checkName(first)}
      command={first.command}
      verdict={standing.verdict}
      words={projectCheckWords(standing)}
      stops={stops}
      evidence={evidence}
    />
  );
}
