import clsx from "clsx";
import { Eye, Pencil } from "lucide-react";
import { type ReactNode, useId, useMemo } from "react";
import { Tag } from "@/app/_ui/tag";
import { TIERS } from "@/app/_ui/tiers";
import type { Role } from "@/lib/contracts/pipelines";
import { CLI_NAMES } from "@/lib/contracts/words";
import { listed } from "@/lib/core/text";
import { layOutRoles, ROLE_SIZE } from "./role-layout";

export function RoleGraph({ roles }: { roles: Role[] }): ReactNode {
  const { width, height, cards, arrows } = useMemo(() => layOutRoles(roles), [roles]);
  const head = useId();
  return (
    <div className="relative m-auto shrink-0" style={{ width, height }}>
      <svg aria-hidden width={width} height={height} fill="none" className="stroke-text-3 absolute overflow-visible">
        <marker id={head} viewBox="0 0 8 8" refX="7" refY="4" markerWidth="8" markerHeight="8" orient="auto">
          <path d="m3 1 4 3-4 3" />
        </marker>
        {arrows.map((points, index) => (
          <polyline key={index} points={points.map(({ x, y }) => `${x},${y}`).join(" ")} markerEnd={`url(#${head})`} />
        ))}
      </svg>
      <ul aria-label="Roles">
        {cards.map(({ role, x, y }) => (
          <li key={role.id} className="absolute" style={{ ...ROLE_SIZE, left: x, top: y }}>
            <RoleCard role={role} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function RoleCard({ role }: { role: Role }): ReactNode {
  const Icon = role.changes_files ? Pencil : Eye;
  const traits = traitsOf(role);
  return (
    <div
      title={traits}
      className={clsx(
        "rounded-card bg-surface text-detail shadow-panel flex size-full flex-col justify-center border px-2.5",
        role.only_if_critical && "border-control border-dashed",
      )}
    >
      <p className="flex items-center gap-1.5">
        <Icon size={12} aria-hidden className="text-text-3" />
        <span className="truncate font-medium">{role.id}</span>
        {role.instances > 1 && <Tag className="ml-auto">× {role.instances}</Tag>}
      </p>
      <p className="text-text-3 truncate">{traits}</p>
      {role.depends_on.length > 0 && <p className="sr-only">After {listed(role.depends_on)}.</p>}
    </div>
  );
}

function traitsOf({ only_if_critical: judge, changes_files: writes, shard, vendor, tier }: Role): string {
  const work = writes ? "Changes files" : "Reads";
  return [
    judge ? `If ${judge} is critical` : work,
    shard !== "none" && `by ${shard}`,
    vendor && CLI_NAMES[vendor],
    tier && TIERS[tier].label,
  ]
    .filter(Boolean)
    .join(" · ");
}
