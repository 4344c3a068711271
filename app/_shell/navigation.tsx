import { useQuery } from "@tanstack/react-query";
import { Folder, Inbox, type LucideIcon, Plus } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { formatMoney, formatPrice } from "@/app/_ui/format";
import { SpendBar } from "@/app/_ui/meter";
import { queries } from "@/app/_ui/queries";
import { Tag } from "@/app/_ui/tag";
import { useCan, useRole } from "@/app/_ui/use-can";
import { useWaitingCount } from "@/app/_ui/use-waiting-count";
import { ORGANISATION_PAGES, pagesFor } from "@/app/_ui/organisation-pages";

export function Navigation({ orgId, onNavigate }: { orgId: string; onNavigate?: () => void }): ReactNode {
  const path = usePathname();
  const { data: projects } = useQuery(queries.projects(orgId));
  const { data: providers } = useQuery(queries.providers(orgId));
  const waiting = useWaitingCount(orgId);
  const mayCreate = useCan(orgId, "project.create");
  const role = useRole(orgId);
  const home = `/orgs/${orgId}`;

  const item = (href: string, Icon: LucideIcon, label: string, tag?: ReactNode) => (
    <Link
      key={href}
      href={href}
      onClick={onNavigate}
      aria-current={path === href || (href !== home && path.startsWith(`${href}/`)) ? "page" : undefined}
      className="rounded-control text-text-2 hover:bg-hover aria-[current]:bg-hover aria-[current]:text-text flex h-8 items-center gap-2 px-2 -outline-offset-2 aria-[current]:font-medium"
    >
      <Icon size={15} />
      <span className="flex-1 truncate">{label}</span>
      {tag && <Tag tone="person">{tag}</Tag>}
    </Link>
  );

  return (
    <nav aria-label="Organisation" className="flex h-full flex-col gap-4">
      <div className="min-h-0 flex-1 overflow-y-auto">
        {item(home, Inbox, "Home", waiting > 0 && waiting)}
        <GroupLabel>Projects</GroupLabel>
        {projects?.map(({ id, name }) => item(`/projects/${id}`, Folder, name))}
        {mayCreate && item(`${home}/new`, Plus, "New project")}
        <GroupLabel>Organisation</GroupLabel>
        {pagesFor(role, ORGANISATION_PAGES).map(({ path: page, icon, label }) =>
          item(`${home}/${page}`, icon, label, page === "providers" && providers?.every(({ key }) => !key) && "None"),
        )}
      </div>
      <MonthSoFar orgId={orgId} />
    </nav>
  );
}

function GroupLabel({ children }: { children: string }): ReactNode {
  return <p className="text-detail text-text-3 mt-5 mb-1 px-2 font-medium">{children}</p>;
}

function MonthSoFar({ orgId }: { orgId: string }): ReactNode {
  const { data: organisation } = useQuery(queries.organisation(orgId));
  if (!organisation) return null;
  const used = organisation.monthlyUsage.usd;
  const limit = organisation.monthlyBudget.usd;
  return (
    <div className="text-detail text-text-3 border-t px-2 pt-3 pb-1">
      <p className="flex justify-between">
        This month
        <span>
          <span className="text-text font-medium">{formatMoney(used)}</span>
          {limit !== null && ` of ${formatPrice(limit)}`}
        </span>
      </p>
      {limit !== null && <SpendBar used={used} limit={limit} className="mt-1.5" />}
    </div>
  );
}
