import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentAccount } from "@/app/_auth/current-account";
import { PlainPage } from "@/app/_shell/plain-page";
import { ButtonLink } from "@/app/_ui/button";
import { signInPath, signUpPath } from "@/app/_ui/return-path";
import { ROLE_POWERS } from "@/app/_ui/roles";
import type { AccountView } from "@/lib/contracts/accounts";
import { ROLE_PHRASES } from "@/lib/contracts/members";
import { findInvitation } from "@/lib/operations/invitations/find-invitation";
import { DeadLink, type PageWithToken, WrongAccount } from "../../link-page";
import { SpendLinkForm } from "../../spend-link-form";

export const metadata: Metadata = { title: "Invitation" };

export default async function Page({ params }: PageWithToken): Promise<ReactNode> {
  const { token } = await params;
  const [invitation, account] = await Promise.all([findInvitation(token), currentAccount()]);
  if (!invitation) return <DeadLink why="It has been used, revoked or replaced." href="/" action="Go home" />;

  const { email, role, invitedBy, organisation, expired } = invitation;
  if (expired) return <DeadLink why={`It has expired. Ask ${invitedBy} for a new one.`} href="/" action="Go home" />;
  if (account && account.email !== email) {
    return <WrongAccount wanted={email} actual={account.email} path={`/invitations/${token}`} />;
  }

  const held = account?.organisations.find(({ id }) => id === organisation.id)?.role;
  const description = held
    ? `You are ${ROLE_PHRASES[held]} there already, and accepting does not change that.`
    : `${invitedBy} invited ${email} as ${ROLE_PHRASES[role]}. ${ROLE_POWERS[role]}`;
  return (
    <PlainPage title={`Join ${organisation.name}`} description={description}>
      <NextStep account={account} token={token} />
    </PlainPage>
  );
}

function NextStep({ account, token }: { account: AccountView | null; token: string }): ReactNode {
  if (!account) {
    return (
      <div className="grid gap-2">
        <ButtonLink href={signUpPath(`/invitations/${token}`)} variant="primary">
          Sign up
        </ButtonLink>
        <ButtonLink href={signInPath(`/invitations/${token}`)}>Sign in</ButtonLink>
      </div>
    );
  }
  if (account.verification === "required") {
    return (
      <div className="grid gap-3">
        <p>This server asks you to verify your address first. Then open this invitation again.</p>
        <ButtonLink href="/verify-email" variant="primary">
          Verify your address
        </ButtonLink>
      </div>
    );
  }
  return (
    <SpendLinkForm link="invitation" token={token}>
      Accept the invitation
    </SpendLinkForm>
  );
}
