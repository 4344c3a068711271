// What the pages behind an invitation's, a reset's and a verification's link share. Opening one spends nothing.
import type { ReactNode } from "react";
import { PlainPage } from "@/app/_shell/plain-page";
import { ButtonLink } from "@/app/_ui/button";
import { SignOutButton } from "@/app/_ui/sign-out-button";

export interface PageWithToken {
  params: Promise<{ token: string }>;
}

export function DeadLink({ why, href, action }: { why: string; href: string; action: string }): ReactNode {
  return (
    <PlainPage title="This link no longer works" description={why}>
      <ButtonLink href={href} variant="primary" className="w-full">
        {action}
      </ButtonLink>
    </PlainPage>
  );
}

/** Signs out and comes back to `path`. */
export function WrongAccount({ wanted, actual, path }: { wanted: string; actual: string; path: string }): ReactNode {
  return (
    <PlainPage
      title="This link is for another account"
      description={`It is for ${wanted}, and you are signed in as ${actual}. The link stays usable.`}
    >
      <SignOutButton to={path} variant="primary" className="w-full">
        Switch account
      </SignOutButton>
    </PlainPage>
  );
}
