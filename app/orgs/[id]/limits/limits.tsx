"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { Card, NarrowPage, Section } from "@/app/_shell/page-parts";
import { plural } from "@/app/_ui/format";
import { SpendBar } from "@/app/_ui/meter";
import { queries } from "@/app/_ui/queries";
import { Loaded } from "@/app/_ui/states";
import { Tag } from "@/app/_ui/tag";
import type { Allowance, LimitsView } from "@/lib/contracts/limits";
import { sizeInWords } from "@/lib/core/limits";

const formatCount = (count: number) => count.toLocaleString("en");

export function Limits({ orgId }: { orgId: string }): ReactNode {
  const limits = useQuery(queries.limits(orgId));
  return (
    <NarrowPage title="Limits" description="Whoever operates this server sets these, and can raise them.">
      <Loaded query={limits}>
        {(loaded) => (
          <>
            <Use {...loaded} />
            <LargestProjects {...loaded} />
            <OtherLimits {...loaded} />
          </>
        )}
      </Loaded>
    </NarrowPage>
  );
}

function Use({ sessions, streams, storageBytes }: LimitsView): ReactNode {
  return (
    <div className="grid gap-3 md:grid-cols-3">
      <Gauge label="Sessions at once" allowance={sessions} format={formatCount}>
        {sessions.queued > 0
          ? `${plural(sessions.queued, "step waits", "steps wait")} for one.`
          : "Past it, work waits its turn."}
      </Gauge>
      <Gauge label="Open streams" allowance={streams} format={formatCount}>
        Pages and commands that follow a run. Past it, new ones wait.
      </Gauge>
      <Gauge label="Storage" allowance={storageBytes} format={sizeInWords}>
        Past it, new runs, projects and pushes are refused.
      </Gauge>
    </div>
  );
}

interface GaugeProps {
  label: string;
  allowance: Allowance;
  format: (value: number) => string;
  children: ReactNode;
}

function Gauge({ label, allowance: { used, limit }, format, children }: GaugeProps): ReactNode {
  return (
    <Card role="group" aria-label={label} className="p-4">
      <p className="text-detail text-text-3 flex min-h-5 items-center justify-between gap-2">
        {label}
        {used >= limit && <Tag tone="person">At the limit</Tag>}
      </p>
      <p className="text-text-3">
        <span className="text-title text-text mr-1 font-semibold">{format(used)}</span> of {format(limit)}
      </p>
      <SpendBar used={used} limit={limit} className="mt-2" />
      <p className="text-detail text-text-2 mt-3">{children}</p>
    </Card>
  );
}

function LargestProjects({ largestProjects }: LimitsView): ReactNode {
  return (
    <Section
      title="Largest projects"
      description="To make room, delete a project, or a run that has ended. New work shows here within a few minutes."
    >
      <Card>
        {largestProjects.length === 0 ? (
          <p className="text-text-3 px-4 py-6 text-center">There are no projects yet.</p>
        ) : (
          <table className="w-full table-fixed text-right tabular-nums [&_:is(td,th)]:px-4 [&_:is(td,th)]:py-2">
            <thead className="text-detail text-text-3">
              <tr>
                <th className="text-left font-normal">Project</th>
                <th className="w-28 font-normal">Repository</th>
                <th className="w-24 font-normal">Logs</th>
              </tr>
            </thead>
            <tbody>
              {largestProjects.map(({ id, name, repositoryBytes, logBytes }) => (
                <tr key={id} className="border-t">
                  <td className="truncate text-left">
                    <Link href={`/projects/${id}`} className="hover:underline">
                      {name}
                    </Link>
                  </td>
                  <td>{sizeInWords(repositoryBytes)}</td>
                  <td>{sizeInWords(logBytes)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Card>
    </Section>
  );
}

function OtherLimits({ perSession, requestsPerMinute, logRetentionDays }: LimitsView): ReactNode {
  const rows = {
    "Memory of a session": sizeInWords(perSession.memoryBytes),
    "Processes and threads of a session": formatCount(perSession.processes),
    "Disk of a session": sizeInWords(perSession.diskBytes),
    "Requests of a person": `${formatCount(requestsPerMinute)} a minute`,
    "Logs are kept after a run ends for": plural(logRetentionDays, "day"),
  };
  return (
    <Section title="Other limits" description="A session that passes one is stopped, and its run says which.">
      <Card>
        <dl className="divide-y">
          {Object.entries(rows).map(([name, value]) => (
            <div key={name} className="flex justify-between gap-4 px-4 py-2">
              <dt className="text-text-2">{name}</dt>
              <dd className="shrink-0 tabular-nums">{value}</dd>
            </div>
          ))}
        </dl>
      </Card>
    </Section>
  );
}
