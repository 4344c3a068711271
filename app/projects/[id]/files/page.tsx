import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageWithId, requireAccount } from "@/app/_shell/require-account";
import { Files } from "./files";

export const metadata: Metadata = { title: "Project files" };

export default async function Page({ params }: PageWithId): Promise<ReactNode> {
  await requireAccount(`/projects/${(await params).id}/files`);
  return <Files />;
}
