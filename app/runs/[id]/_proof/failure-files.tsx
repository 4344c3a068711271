import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { DownloadLink } from "@/app/_ui/button";
import type { EvidenceView } from "@/lib/contracts/run-records";
import { useRun } from "../_run/run-context";
import { ScreenshotList } from "./screenshots";

/** What browser tests left behind when their check failed. */
export function FailureFiles({ evidence }: { evidence: EvidenceView }): ReactNode {
  const run = useRun();
  const { id, kind, commit, screenshots, traces } = evidence;
  if (kind === "app" || screenshots.length + traces.length === 0) return null;
  return (
    <div className="col-span-full space-y-3 border-t px-3.5 py-3">
      <ScreenshotList
        screenshots={screenshots.map((name, index) => ({ evidenceId: id, index, name, commit }))}
        className="empty:hidden"
      />
      {traces.map((name, index) => (
        <div key={index} className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <DownloadLink size="small" icon={Download} href={api.traceUrl(run.id, id, index)}>
            Download the trace
          </DownloadLink>
          <span className="mono text-text-3 min-w-0 wrap-anywhere">{name}</span>
        </div>
      ))}
      {traces.length > 0 && (
        <p className="text-detail text-text-3">
          Open a trace with <code className="mono">npx playwright show-trace trace.zip</code>.
        </p>
      )}
    </div>
  );
}
