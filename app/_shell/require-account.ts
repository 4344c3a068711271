import { notFound, redirect } from "next/navigation";
import { currentAccount } from "@/app/_auth/current-account";
import { signInPath } from "@/app/_ui/return-path";
import type { AccountView } from "@/lib/contracts/accounts";

/** Sends someone who is not signed in to do so, and then back to `path`. */
export async function requireSignIn(path: string): Promise<AccountView> {
  return (await currentAccount()) ?? redirect(signInPath(path));
}

/** Also holds back someone whose address the operator wants verified first. */
export async function requireAccount(path: string): Promise<AccountView> {
  const account = await requireSignIn(path);
  return account.verification === "required" ? redirect("/verify-email") : account;
}

export interface PageWithId {
  params: Promise<{ id: string }>;
}

/** Guards `/orgs/{id}{subpath}` and gives the id. To a stranger the organisation does not exist. */
export async function requireMember({ params }: PageWithId, subpath = ""): Promise<string> {
  const { id } = await params;
  const { organisations } = await requireAccount(`/orgs/${id}${subpath}`);
  return organisations.some((organisation) => organisation.id === id) ? id : notFound();
}
