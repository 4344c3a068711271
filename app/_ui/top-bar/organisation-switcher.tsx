import { Check, ChevronsUpDown, Plus } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useEffect } from "react";
import type { AccountView } from "@/lib/contracts/accounts";
import { rememberOrganisation } from "../last-organisation";
import { Menu, MenuItem, MenuSeparator } from "../menu";

interface SwitcherProps {
  organisations: AccountView["organisations"];
  orgId: string | undefined;
}

export function OrganisationSwitcher({ organisations, orgId }: SwitcherProps): ReactNode {
  const current = organisations.find(({ id }) => id === orgId);

  useEffect(() => {
    if (current) rememberOrganisation(current.id);
  }, [current]);

  const trigger = (
    <button
      type="button"
      title="Switch organisation"
      className="rounded-control hover:bg-hover flex h-7 max-w-56 min-w-0 items-center gap-1.5 px-1.5 font-medium"
    >
      <span className="truncate">{current?.name ?? "Organisations"}</span>
      <ChevronsUpDown size={12} className="text-text-3" />
    </button>
  );
  return (
    <Menu trigger={trigger}>
      {organisations.map(({ id, name }) => (
        <MenuItem key={id} asChild>
          <Link href={`/orgs/${id}`} aria-current={id === orgId}>
            <span className="flex-1 truncate">{name}</span>
            {id === orgId && <Check size={14} />}
          </Link>
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem asChild>
        <Link href="/orgs/new">
          <Plus size={14} /> New organisation
        </Link>
      </MenuItem>
    </Menu>
  );
}
