import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PlainPage } from "@/app/_shell/plain-page";
import { requireAccount } from "@/app/_shell/require-account";
import { NewOrganisationForm } from "./new-organisation-form";

export const metadata: Metadata = { title: "New organisation" };

export default async function Page(): Promise<ReactNode> {
  await requireAccount("/orgs/new");
  return (
    <PlainPage title="New organisation" description="It has its own projects, provider keys, budget and learnings.">
      <NewOrganisationForm />
    </PlainPage>
  );
}
