import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PlainPage } from "./_shell/plain-page";
import { ButtonLink } from "./_ui/button";

export const metadata: Metadata = { title: "Not found" };

export default function NotFound(): ReactNode {
  return (
    <PlainPage
      title="There is no such page"
      description="The address may be mistyped, or it may belong to an organisation that you are not in."
    >
      <ButtonLink href="/" variant="primary" className="w-full">
        Go home
      </ButtonLink>
    </PlainPage>
  );
}
