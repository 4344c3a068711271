import { GeistMono } from "geist/font/mono";
import { GeistSans } from "geist/font/sans";
import type { Metadata } from "next";
import { connection } from "next/server";
import type { ReactNode } from "react";
import { config } from "@/lib/platform/config";
import { AddressBanner } from "./_ui/address-banner";
import { ClientProviders } from "./_ui/client-providers";
import "./_ui/global.css";

export const metadata: Metadata = {
  title: { default: "Proofline", template: "%s · Proofline" },
  description: "Coding agents build what your team describes; Proofline proves it by running the checks itself.",
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  // The settings exist only once the server runs, so no page is rendered at build time.
  await connection();
  return (
    <html lang="en" className={`${GeistSans.variable} ${GeistMono.variable}`}>
      <body className="flex h-dvh flex-col">
        <AddressBanner publicUrl={config().url} />
        <ClientProviders>{children}</ClientProviders>
      </body>
    </html>
  );
}
