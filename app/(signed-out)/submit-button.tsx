import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { useOrigin } from "@/app/_ui/use-origin";

/** Disabled until the page is interactive, which also keeps Enter from submitting the form. */
export function SubmitButton({ busy, children }: { busy: boolean; children: string }): ReactNode {
  return (
    <Button type="submit" variant="primary" busy={busy} disabled={useOrigin() === null} className="mt-1">
      {children}
    </Button>
  );
}
