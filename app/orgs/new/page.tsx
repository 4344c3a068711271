import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { PlainPage } from "@/app/_shell/plain-page";
import { requireAccount } from "@/app/_shell/require-account";
import { ButtonLink } from "@/app/_ui/button";
import { SignOutButton } from "@/app/_ui/sign-out-button";
import { NewOrganisationForm } from "./new-organisation-form";

export const metadata: Metadata = { title: "New organisation" };

export default async function Page(): Promise<ReactNode> {
  const { organisations, email } = await requireAccount("/orgs/new");
  if (organisations.length > 0) {
    return (
      <PlainPage title="New organisation" description="It has its own projects, provider keys, budget and learnings.">
        <NewOrganisationForm wayOut={<ButtonLink href="/">Cancel</ButtonLink>} />
      </PlainPage>
    );
  }
  return (
    <PlainPage
      title="You are in no organisation"
      description={`Make your own, or open an invitation to ${email} to join one.`}
      footer={
        <Link href="/account" className="link underline">
          Your account
        </Link>
      }
    >
      <NewOrganisationForm wayOut={<SignOutButton to="/">Sign out</SignOutButton>} />
    </PlainPage>
  );
}
