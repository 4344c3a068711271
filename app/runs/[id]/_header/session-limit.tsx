import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { plural } from "@/app/_ui/format";
import { queries } from "@/app/_ui/queries";
import { usePhases, useRun } from "../_run/run-context";

/** Why a run that has queued work does none, when that is its organisation's cap. */
export function SessionLimit(): ReactNode {
  const { orgId, status } = useRun();
  const statuses = usePhases().map((phase) => phase.status);
  const waits = status === "running" && statuses.includes("queued") && !statuses.includes("running");
  const sessions = useQuery({ ...queries.limits(orgId), enabled: waits }).data?.sessions;
  if (!waits || !sessions || sessions.used < sessions.limit) return null;
  return (
    <>
      {" "}
      The organisation is at its{" "}
      <Link href={`/orgs/${orgId}/limits`} className="link underline">
        limit of {plural(sessions.limit, "session")} at once
      </Link>
      .
    </>
  );
}
