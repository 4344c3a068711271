import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageWithId, requireAccount } from "@/app/_shell/require-account";
import { PreviewScreen } from "./preview-screen";

export const metadata: Metadata = { title: "Preview" };

/** `path` is where in the app someone was going when its own origin sent them here. */
type Props = PageWithId & { searchParams: Promise<{ path?: string | string[] }> };

export default async function PreviewPage({ params, searchParams }: Props): Promise<ReactNode> {
  const [{ id }, query] = await Promise.all([params, searchParams]);
  const path = typeof query.path === "string" ? query.path : "/";
  await requireAccount(`/previews/${id}?${new URLSearchParams({ path })}`);
  return <PreviewScreen key={id} id={id} path={path} />;
}
