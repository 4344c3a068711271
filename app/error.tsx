"use client";

import type { ReactNode } from "react";
import { PlainPage } from "./_shell/plain-page";
import { Button, ButtonLink } from "./_ui/button";

export default function ErrorPage({ retry }: { retry: () => void }): ReactNode {
  return (
    <PlainPage
      title="This page could not be shown"
      description="Something went wrong in Proofline. Runs do not depend on this page being open."
    >
      <div className="flex gap-2">
        <Button variant="primary" onClick={retry}>
          Try again
        </Button>
        <ButtonLink href="/">Go home</ButtonLink>
      </div>
    </PlainPage>
  );
}
