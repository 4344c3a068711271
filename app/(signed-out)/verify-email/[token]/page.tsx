import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PlainPage } from "@/app/_shell/plain-page";
import { requireSignIn } from "@/app/_shell/require-account";
import { holderOfLink } from "@/lib/operations/accounts/links";
import { DeadLink, type PageWithToken, WrongAccount } from "../../link-page";
import { SpendLinkForm } from "../../spend-link-form";

const title = "Verify your address";
export const metadata: Metadata = { title };

export default async function Page({ params }: PageWithToken): Promise<ReactNode> {
  const { token } = await params;
  const holder = await holderOfLink("verify", token);
  if (!holder) return <DeadLink why="It has expired or has been used." href="/verify-email" action="Get a new link" />;

  const path = `/verify-email/${token}`;
  const account = await requireSignIn(path);
  if (account.id !== holder.id) return <WrongAccount wanted={holder.email} actual={account.email} path={path} />;
  return (
    <PlainPage title={title} description={`Confirm that ${holder.email} is yours.`}>
      <SpendLinkForm link="verification" token={token}>
        Verify my address
      </SpendLinkForm>
    </PlainPage>
  );
}
