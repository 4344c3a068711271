import type { ReactNode } from "react";
import type { PageWithId } from "@/app/_shell/require-account";
import { ProjectFrame } from "./project-frame";

export default async function Layout({ params, children }: PageWithId & { children: ReactNode }): Promise<ReactNode> {
  return <ProjectFrame projectId={(await params).id}>{children}</ProjectFrame>;
}
