import type { ReactNode } from "react";
import type { ProofView } from "@/lib/contracts/run-records";
import type { CriterionView } from "@/lib/contracts/runs";
import { partOfId } from "@/lib/core/parts/part-ids";
import { useRun } from "../_run/run-context";
import { hasEnded } from "../_run/words";
import { Assessment } from "./assessment";
import { CheckFiles } from "./check-files";
import { CriterionTitle } from "./criterion-title";
import { Exhibits } from "./exhibits";
import { ProjectChecks } from "./project-checks";
import { exhibitsOf, partStops, type Stop, stopsOf } from "./proof-line";
import { ProofHeading, ProofRow } from "./proof-row";
import { Screenshots } from "./screenshots";
import { criterionWords } from "./verdict-words";

const WITHOUT_COMMAND = {
  person: {
    label: "No command: a person confirms it",
    explanation: "No command can check this. It passes only when a person confirms it on the final commit.",
  },
  project_checks: {
    label: "Decided by the project’s own checks",
    explanation: "This says only that the checks below still pass. It does not prove that the brief was carried out.",
  },
};

export function ProofTable({ proof, criteria }: { proof: ProofView; criteria: CriterionView[] }): ReactNode {
  const run = useRun();
  const stops = run.manifest ? partStops(run, run.manifest) : stopsOf(run, proof.evidence);
  const pictured = proof.evidence.findLast(({ screenshots }) => screenshots.length > 0);
  return (
    <>
      {criteria.length > 0 && <ProofHeading title="Criterion and its check" stops={stops} />}
      <ul aria-label="Criteria">
        {criteria.map((criterion) => (
          <Criterion key={criterion.id} criterion={criterion} proof={proof} stops={stops} />
        ))}
      </ul>
      <ProjectChecks evidence={proof.evidence} stops={stops} />
      {pictured && (
        <Screenshots
          screenshots={pictured.screenshots.map((name, index) => ({
            evidenceId: pictured.id,
            commit: pictured.commit,
            index,
            name,
          }))}
        />
      )}
    </>
  );
}

function Criterion(props: { criterion: CriterionView; proof: ProofView; stops: Stop[] }): ReactNode {
  const { criterion, proof, stops } = props;
  const { id, command, decidedBy, verdict, assessment } = criterion;
  const run = useRun();
  const evidence = proof.evidence.filter((item) => item.criterionId === id && item.command === command);
  const exhibits = exhibitsOf(stops, evidence);
  const amended = run.amendments.some(
    ({ criteria, files }) => criteria.includes(id) || files.some((path) => command?.includes(path)),
  );
  const { label, explanation } = WITHOUT_COMMAND[decidedBy === "project_checks" ? decidedBy : "person"];
  return (
    <ProofRow
      id={id}
      title={<CriterionTitle {...criterion} amended={amended} />}
      check={command ?? <span className="text-detail font-sans">{label}</span>}
      verdict={verdict}
      words={criterionWords(criterion, hasEnded(run) ? [] : run.tasks, exhibits.latest?.value ?? null)}
      stops={stops}
      evidence={evidence}
      metAt={!command && verdict === "pass" ? criterion.commit : null}
      openAtFirst={assessment !== null && verdict !== "pass"}
    >
      {command ? (
        <Exhibits
          command={command}
          exhibits={exhibits}
          tools={
            <CheckFiles command={command} files={proof.files.filter(({ part = null }) => part === partOfId(id))} />
          }
        />
      ) : (
        <p className="text-detail text-text-2">{explanation}</p>
      )}
      {assessment && <Assessment {...assessment} />}
    </ProofRow>
  );
}
