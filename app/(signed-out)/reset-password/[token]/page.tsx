import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PlainPage } from "@/app/_shell/plain-page";
import { holderOfLink } from "@/lib/operations/accounts/links";
import { DeadLink, type PageWithToken } from "../../link-page";
import { ResetPasswordForm } from "./reset-password-form";

const title = "Choose a new password";
export const metadata: Metadata = { title };

export default async function Page({ params }: PageWithToken): Promise<ReactNode> {
  const { token } = await params;
  const holder = await holderOfLink("reset", token);
  if (!holder)
    return <DeadLink why="It has expired or has been used." href="/forgot-password" action="Get a new link" />;
  return (
    <PlainPage
      title={title}
      description={`For ${holder.email}. This ends your sign-ins, and revokes your personal tokens and the invitations that you sent.`}
    >
      <ResetPasswordForm token={token} email={holder.email} />
    </PlainPage>
  );
}
