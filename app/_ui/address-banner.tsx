"use client";

import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useOrigin } from "./use-origin";

export function AddressBanner({ publicUrl }: { publicUrl: string }): ReactNode {
  const origin = useOrigin();
  if (origin === null || origin === publicUrl) return null;
  return (
    <aside aria-label="Address warning" className="bg-person-soft text-person flex gap-2 border-b px-5 py-2.5">
      <TriangleAlert size={14} className="mt-0.75" />
      <p className="wrap-anywhere">
        <strong className="font-semibold">This is not Proofline’s public address,</strong> so signing in and saving may
        be refused. Open{" "}
        <a href={publicUrl} className="font-medium underline underline-offset-2">
          {publicUrl}
        </a>
        , or restart Proofline with <code className="mono">PROOFLINE_URL={origin}</code>.
      </p>
    </aside>
  );
}
