import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { Button, ButtonLink } from "../button";
import type { Answering } from "./answering";

/** For what is mended in the organisation's settings. */
export function SettingsForm({ href, label, busy, onAnswer }: Answering & { href: string; label: string }): ReactNode {
  return (
    <div className="flex flex-wrap gap-2">
      <ButtonLink variant="primary" href={href}>
        {label}
      </ButtonLink>
      <Button icon={RotateCw} busy={busy} onClick={() => onAnswer({ decision: "approve" })}>
        Try again
      </Button>
    </div>
  );
}
