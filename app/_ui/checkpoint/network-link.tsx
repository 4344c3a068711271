import { Settings2 } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "../button";

export function NetworkLink({ projectId }: { projectId: string }): ReactNode {
  return (
    <ButtonLink size="small" icon={Settings2} href={`/projects/${projectId}/environment`}>
      Open hosts and registries
    </ButtonLink>
  );
}
