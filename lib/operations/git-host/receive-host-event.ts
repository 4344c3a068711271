import { AppError } from "@/lib/contracts/errors";
import { labellingIn } from "@/lib/core/git-host/label-event";
import { connectionOf, readHostedProject } from "@/lib/engine/git-host/connection";
import { hostApi } from "@/lib/integrations/git-host";
import { isSigned, payloadOf } from "@/lib/integrations/git-host/signed-event";
import { acrossOrganisations, inOrganisation } from "@/lib/platform/database/transactions";
import { openSecret } from "@/lib/platform/secrets";
import { hostSecretOwner } from "./git-host-settings";
import { startLabelledRun } from "./start-labelled-run";

/** Nobody is signed in: the signature is the permission. Answers with a sentence for the host's delivery log. */
export async function receiveHostEvent(projectId: string, headers: Headers, body: Buffer): Promise<string> {
  const gitHost = await acrossOrganisations((tx) => tx.gitHost.findUnique({ where: { projectId } }));
  const secret =
    gitHost?.sealedWebhookSecret && openSecret(gitHost.sealedWebhookSecret, hostSecretOwner(gitHost.orgId, projectId));
  if (!secret || !isSigned(body, headers, secret))
    throw new AppError("unauthenticated", "The event is not signed with the secret from the project's settings.");

  const project = await inOrganisation(gitHost.orgId, (tx) => readHostedProject(tx, projectId));
  const connection = connectionOf(project);
  const { repository } = connection;
  const host = await hostApi(connection);
  const told = labellingIn(payloadOf(body, headers), repository);
  const labelling = told && (await host.confirmLabelling(told));
  if (!labelling) return "Nothing to do: this event does not put the label on an open issue of the upstream.";
  // An issue template lets anyone label their own issue.
  if (labelling.by === labelling.author && !(await host.mayLabel(labelling.by)))
    return "Nothing to do: the label came from the issue's author, who is not one of the repository's people.";
  const started = await startLabelledRun(gitHost, repository, labelling);
  return started ? "A run has started." : "Nothing to do: the issue has its run already.";
}
