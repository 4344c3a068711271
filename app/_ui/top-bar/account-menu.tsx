import { KeyRound, LogOut, User } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { AccountView } from "@/lib/contracts/accounts";
import { Menu, MenuItem, MenuSeparator } from "../menu";
import { signOutTo } from "../sign-out";

export function AccountMenu({ account }: { account: AccountView | undefined }): ReactNode {
  const trigger = (
    <button
      type="button"
      aria-label="Account"
      className="bg-hover text-text-2 hover:text-text grid size-6.5 shrink-0 place-items-center rounded-full"
    >
      <User size={14} />
    </button>
  );
  return (
    <Menu trigger={trigger} align="end">
      {account && (
        <>
          <div className="px-2 py-1.5">
            <p className="truncate font-medium">{account.name}</p>
            <p className="text-detail text-text-3 truncate">{account.email}</p>
          </div>
          <MenuSeparator />
        </>
      )}
      <MenuItem asChild>
        <Link href="/account">
          <User size={14} /> Your account
        </Link>
      </MenuItem>
      <MenuItem asChild>
        <Link href="/account/tokens">
          <KeyRound size={14} /> Personal tokens
        </Link>
      </MenuItem>
      <MenuItem onSelect={() => signOutTo("/")}>
        <LogOut size={14} /> Sign out
      </MenuItem>
    </Menu>
  );
}
