import type { Metadata } from "next";
import Link from "next/link";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentAccount } from "@/app/_auth/current-account";
import { PlainPage } from "@/app/_shell/plain-page";
import { returnPath, signInPath } from "@/app/_ui/return-path";
import { findInvitation } from "@/lib/operations/invitations/find-invitation";
import { config } from "@/lib/platform/config";
import { OtherWaysIn } from "../other-ways-in";
import { SignUpForm } from "./sign-up-form";

export const metadata: Metadata = { title: "Sign up" };

export default async function Page({
  searchParams,
}: {
  searchParams: Promise<{ next?: unknown }>;
}): Promise<ReactNode> {
  const returnTo = returnPath((await searchParams).next);
  if (await currentAccount()) redirect(returnTo);

  const token = /^\/invitations\/(\w+)$/.exec(returnTo)?.[1];
  const found = token ? await findInvitation(token) : null;
  const invitation = token && found && !found.expired ? { token, email: found.email } : undefined;
  const uninvited = config().invitationOnly
    ? "Apart from the first account, signing up here takes an invitation. Open the link in yours."
    : "Next, describe a project or watch the demo.";
  const footer = (
    <>
      Have an account?{" "}
      <Link href={signInPath(returnTo)} className="link underline">
        Sign in
      </Link>
    </>
  );
  return (
    <PlainPage title="Sign up" description={invitation ? "Next, accept your invitation." : uninvited} footer={footer}>
      <SignUpForm invitation={invitation} />
      <OtherWaysIn returnTo={returnTo} />
    </PlainPage>
  );
}
