import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { InlineError } from "@/app/_ui/states";
import { Tag } from "@/app/_ui/tag";
import { useCan } from "@/app/_ui/use-can";
import type { SecretFinding } from "@/lib/contracts/intake";
import { useCommand, useRun } from "../_run/run-context";
import { hasEnded } from "../_run/words";

export function SecretFindings({ findings }: { findings: SecretFinding[] }): ReactNode {
  return (
    <ul aria-label="Secrets found" className="rounded-card divide-y border empty:hidden">
      {findings.map((finding, index) => (
        <Finding key={index} {...finding} />
      ))}
    </ul>
  );
}

function Finding({ fingerprint, path, line, rule, allowable }: SecretFinding): ReactNode {
  const run = useRun();
  const mayAllow = useCan(run.orgId, "secret.allow") && !hasEnded(run);
  const allow = useCommand(() => api.allowSecret(run.id, { fingerprint }));
  const allowed = run.allowedSecrets.includes(fingerprint);
  return (
    <li className="flex flex-wrap items-center gap-2.5 px-3 py-2">
      <KeyRound size={14} className="text-text-3" />
      <div className="min-w-0 flex-1 basis-48 wrap-anywhere">
        <p className="mono">
          {path}:{line}
        </p>
        <p className="text-detail text-text-3">{rule}</p>
      </div>
      {allowed && <Tag role="status">Allowed in this run</Tag>}
      {!allowable && <Tag>The organisation’s own key: never allowed</Tag>}
      {allowable && !allowed && mayAllow && (
        <Button size="small" busy={allow.isPending} onClick={() => allow.mutate()}>
          Allow this finding
        </Button>
      )}
      <InlineError error={allow.error} className="w-full" />
    </li>
  );
}
