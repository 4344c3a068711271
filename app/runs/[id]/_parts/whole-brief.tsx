import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { DownloadLink } from "@/app/_ui/button";
import { useRun } from "../_run/run-context";

/** A page is given only the beginning of a brief that was split. */
export function WholeBrief(): ReactNode {
  const { id, manifest } = useRun();
  if (!manifest || manifest.origin === "decomposed") return null;
  return (
    <p className="text-detail text-text-3 mb-3 flex flex-wrap items-center gap-x-3 gap-y-1">
      <DownloadLink size="small" icon={Download} href={api.wholeBriefUrl(id)}>
        Download the whole brief
      </DownloadLink>
      Of a long brief, only the beginning is shown here.
    </p>
  );
}
