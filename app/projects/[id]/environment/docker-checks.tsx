import type { ReactNode } from "react";
import { Card } from "@/app/_shell/page-parts";
import type { NamedCheck } from "@/lib/contracts/environment";
import { isAmong } from "@/lib/core/environment/left-out";
import { CheckboxRow } from "./checkbox-row";

interface DockerChecksProps {
  checks: NamedCheck[];
  leftOut: NamedCheck[];
  onChange: (leftOut: NamedCheck[]) => void;
}

export function DockerChecks({ checks, leftOut, onChange }: DockerChecksProps): ReactNode {
  return (
    <Card className="divide-y">
      {checks.map((check, index) => (
        <CheckboxRow
          key={index}
          checked={isAmong(leftOut, check)}
          onChange={({ target }) =>
            onChange(target.checked ? [...leftOut, check] : leftOut.filter((other) => !isAmong([check], other)))
          }
          label={`Leave out the ${check.kind} check${check.directory && ` in ${check.directory}`}`}
          detail={<code className="mono">{check.command}</code>}
        />
      ))}
    </Card>
  );
}
