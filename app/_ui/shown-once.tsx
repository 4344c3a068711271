import type { ReactNode } from "react";
import { CopyBlock } from "./copy-button";

/** A secret that the server will never answer with again. */
export function ShownOnce({ secret, label }: { secret: string; label: string }): ReactNode {
  return (
    <>
      <p role="status" className="mb-2 font-medium">
        Copy it now. It is not shown again.
      </p>
      <CopyBlock text={secret} label={label} />
    </>
  );
}
