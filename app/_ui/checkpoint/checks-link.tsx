import { Container, Settings2 } from "lucide-react";
import type { ReactNode } from "react";
import type { CheckpointView } from "@/lib/contracts/runs";
import { ButtonLink } from "../button";
import { useCan } from "../use-can";

/** The other `environment` checkpoints are about a provider, and have a form of their own. */
export function mayBeAboutChecks({ type, form }: CheckpointView): boolean {
  return type === "environment" && form === "choice";
}

export function ChecksLink({ orgId, projectId }: { orgId: string; projectId: string }): ReactNode {
  if (!useCan(orgId, "project.change")) return null;
  return (
    <div className="flex flex-wrap gap-2">
      <ButtonLink size="small" icon={Container} href={`/projects/${projectId}/environment`}>
        Edit the environment
      </ButtonLink>
      <ButtonLink size="small" icon={Settings2} href={`/projects/${projectId}/settings`}>
        Edit the project’s checks
      </ButtonLink>
    </div>
  );
}
