import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageWithId, requireAccount } from "@/app/_shell/require-account";
import { Environment } from "./environment";
import { AllowedHosts } from "./network/allowed-hosts";
import { PrivateRegistries } from "./network/private-registries";

export const metadata: Metadata = { title: "Project environment" };

export default async function Page({ params }: PageWithId): Promise<ReactNode> {
  await requireAccount(`/projects/${(await params).id}/environment`);
  return (
    <div className="max-w-200">
      <Environment />
      <AllowedHosts />
      <PrivateRegistries />
    </div>
  );
}
