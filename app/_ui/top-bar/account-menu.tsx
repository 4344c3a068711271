import { KeyRound, LogOut, User } from "lucide-react";
import { signOut } from "next-auth/react";
import Link from "next/link";
import type { ReactNode } from "react";
import { toast } from "sonner";
import type { AccountView } from "@/lib/contracts/accounts";
import { Menu, MenuItem, MenuSeparator } from "../menu";

/** Loads the next page afresh, so that nothing of this account stays in memory. */
function leave(): void {
  signOut({ callbackUrl: "/" }).catch(() => toast.error("You are still signed in: Proofline cannot be reached."));
}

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
        <Link href="/account/tokens">
          <KeyRound size={14} /> Personal tokens
        </Link>
      </MenuItem>
      <MenuItem onSelect={leave}>
        <LogOut size={14} /> Sign out
      </MenuItem>
    </Menu>
  );
}
