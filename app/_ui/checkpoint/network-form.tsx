import type { ReactNode } from "react";
import { ALLOW_AND_RETRY } from "@/lib/contracts/network";
import { CANCEL_RUN } from "@/lib/core/checkpoints/obstacle";
import { Button } from "../button";
import { useCan } from "../use-can";
import type { Answering } from "./answering";

/** Cancelling is left to the run's own button, which asks first. */
export function NetworkForm({ checkpoint, orgId, busy, onAnswer }: Answering & { orgId: string }): ReactNode {
  const isAdmin = useCan(orgId, "project.change");
  const offered = checkpoint.options.filter(
    (option) => option !== CANCEL_RUN && (isAdmin || option !== ALLOW_AND_RETRY),
  );
  return (
    <div className="flex flex-wrap gap-2">
      {offered.map((option) => (
        <Button
          key={option}
          variant={option === ALLOW_AND_RETRY ? "primary" : "plain"}
          aria-disabled={busy || undefined}
          onClick={() => busy || onAnswer({ decision: "answer", option })}
        >
          {option}
        </Button>
      ))}
    </div>
  );
}
