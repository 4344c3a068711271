import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageWithId, requireAccount } from "@/app/_shell/require-account";
import { RunScreen } from "./_run/run-screen";

export const metadata: Metadata = { title: "Run" };

export default async function RunPage({ params }: PageWithId): Promise<ReactNode> {
  const { id } = await params;
  await requireAccount(`/runs/${id}`);
  return <RunScreen key={id} runId={id} />;
}
