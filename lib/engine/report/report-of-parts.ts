import { isDelivered } from "@/lib/core/parts/manifest";
import { idInPart } from "@/lib/core/parts/part-ids";
import { isRetirement } from "@/lib/core/parts/retire-criteria";
import type { ReportFacts } from "@/lib/core/report/facts";
import type { Run } from "@/lib/core/state";

type Facts = Omit<ReportFacts, "changes">;

/** A parent built nothing itself. What its report says of tasks, tests and reviews is what its delivered parts' say. */
export async function withPartFacts<Own extends Facts>(
  own: Own,
  read: (runId: string) => Promise<Facts>,
): Promise<Own> {
  let all = own;
  for (const { number, runId } of own.run.manifest?.parts.filter(isDelivered) ?? []) {
    if (runId) all = { ...all, ...joined(all, number, await read(runId)) };
  }
  return all;
}

function joined(all: Facts, number: number, part: Facts): Partial<Facts> {
  const named = (id: string) => idInPart(number, id);
  const both = <Item>(pick: (run: Run) => Item[]) => [...pick(all.run), ...pick(part.run)];
  // The parent has its own record of what was retired.
  const amendments = part.run.amendments
    .filter((one) => !isRetirement(one))
    .map((one) => ({ ...one, criteria: one.criteria.map(named) }));
  return {
    run: {
      ...all.run,
      amendments: [...all.run.amendments, ...amendments],
      agenda: {
        ...all.run.agenda,
        approvedTests: both(({ agenda }) => agenda.approvedTests),
        allowedSecrets: both(({ agenda }) => agenda.allowedSecrets),
      },
    },
    tasks: [...all.tasks, ...part.tasks.map((task) => ({ ...task, id: named(task.id) }))],
    mergedAttempts: [...all.mergedAttempts, ...part.mergedAttempts],
    phases: [...all.phases, ...part.phases],
    inheritedReports: new Map([...all.inheritedReports, ...part.inheritedReports]),
    secretFindings: new Map([...all.secretFindings, ...part.secretFindings]),
  };
}
