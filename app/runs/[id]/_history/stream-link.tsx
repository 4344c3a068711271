import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { DownloadLink } from "@/app/_ui/button";

/** Downloads what the phase's CLIs have printed so far. */
export function StreamLink(props: { runId: string; phaseId: string; compact?: boolean }): ReactNode {
  const { runId, phaseId, compact = false } = props;
  const look = compact ? ({ size: "icon", variant: "quiet" } as const) : ({ size: "small" } as const);
  return (
    <DownloadLink {...look} icon={Download} href={api.rawStreamUrl(runId, phaseId)}>
      <span className={compact ? "sr-only" : undefined}>Download the raw stream</span>
    </DownloadLink>
  );
}
