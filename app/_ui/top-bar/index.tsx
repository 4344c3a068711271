"use client";

import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Inbox } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Logo } from "../logo";
import { queries } from "../queries";
import { Tag } from "../tag";
import { useWaitingCount } from "../use-waiting-count";
import { AccountMenu } from "./account-menu";
import { OrganisationSwitcher } from "./organisation-switcher";
import { CommandPalette } from "../palette/command-palette";
import type { CommandGroup } from "../palette/commands";

export interface Crumb {
  label: string;
  href?: string;
}

interface TopBarProps {
  /** Absent on pages that belong to no organisation, and while a page is finding out. */
  orgId?: string;
  crumbs: Crumb[];
  /** Given by pages with the navigation column, whose "Home" already carries the count. */
  navigation?: ReactNode;
  /** What the page adds to the command palette. */
  commands?: CommandGroup[];
}

export function TopBar({ orgId, crumbs, navigation, commands }: TopBarProps): ReactNode {
  const { data: account } = useQuery(queries.account());
  return (
    <header className="flex h-12 shrink-0 items-center gap-1 border-b px-3 md:px-5">
      {navigation}
      <Link
        href={orgId ? `/orgs/${orgId}` : "/"}
        prefetch={false}
        aria-label="Proofline"
        className="rounded-control shrink-0 p-px"
      >
        <Logo />
      </Link>
      {account && <OrganisationSwitcher organisations={account.organisations} orgId={orgId} />}
      <nav aria-label="Breadcrumbs" className="min-w-0 flex-1">
        <ol className="flex max-sm:hidden">
          {crumbs.map(({ label, href }, index) => (
            <li key={index} className="flex min-w-0 items-center">
              <span aria-hidden className="text-control px-1.5">
                /
              </span>
              {href ? (
                <Link href={href} prefetch={false} className="text-text-2 hover:text-text truncate px-1.5 py-1">
                  {label}
                </Link>
              ) : (
                <span aria-current="page" className="truncate px-1.5 font-medium">
                  {label}
                </span>
              )}
            </li>
          ))}
        </ol>
      </nav>
      <CommandPalette orgId={orgId} ofPage={commands} />
      {orgId && <WaitingLink orgId={orgId} className={clsx(navigation && "lg:hidden")} />}
      <AccountMenu account={account} />
    </header>
  );
}

function WaitingLink({ orgId, className }: { orgId: string; className: string }): ReactNode {
  const count = useWaitingCount(orgId);
  if (count === 0) return null;
  return (
    <Link
      href={`/orgs/${orgId}`}
      prefetch={false}
      className={clsx(
        "rounded-control text-detail text-text-2 hover:bg-hover mr-2 flex h-7 shrink-0 items-center gap-1.5 px-2",
        className,
      )}
    >
      <Inbox size={14} />
      <span className="max-sm:sr-only">Waiting on you</span>
      <Tag tone="person">{count}</Tag>
    </Link>
  );
}
