import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PlainPage } from "@/app/_shell/plain-page";
import { requireSignIn } from "@/app/_shell/require-account";
import { ButtonLink } from "@/app/_ui/button";
import { MailLinkButton } from "@/app/_ui/mail-link-button";
import { SignOutButton } from "@/app/_ui/sign-out-button";
import { config } from "@/lib/platform/config";

const title = "Verify your address";
export const metadata: Metadata = { title };

export default async function Page(): Promise<ReactNode> {
  const { email, verification } = await requireSignIn("/verify-email");
  if (verification === "verified") {
    return (
      <PlainPage title="Your address is verified" description={`${email} is confirmed as yours.`}>
        <ButtonLink href="/" variant="primary" className="w-full">
          Continue
        </ButtonLink>
      </PlainPage>
    );
  }

  const hasMail = config().smtp !== null;
  const why = verification === "required" ? "This server asks for it before you start. " : "";
  const where = hasMail
    ? `Open the link that was sent to ${email}.`
    : "Ask whoever runs Proofline for the link in its log.";
  const footer = (
    <SignOutButton to="/" variant="quiet">
      Sign out
    </SignOutButton>
  );
  return (
    <PlainPage title={title} description={why + where} footer={footer}>
      <MailLinkButton purpose="verify" email={email} hasMail={hasMail}>
        Send a new link
      </MailLinkButton>
    </PlainPage>
  );
}
