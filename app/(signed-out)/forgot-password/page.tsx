import type { Metadata } from "next";
import Link from "next/link";
import { connection } from "next/server";
import type { ReactNode } from "react";
import { PlainPage } from "@/app/_shell/plain-page";
import { config } from "@/lib/platform/config";
import { ForgotPasswordForm } from "./forgot-password-form";

const title = "Reset your password";
export const metadata: Metadata = { title };

export default async function Page(): Promise<ReactNode> {
  // The settings are not there while the app is being built.
  await connection();
  const footer = (
    <Link href="/sign-in" className="link underline">
      Back to signing in
    </Link>
  );
  return (
    <PlainPage title={title} description="Give your address, and get a link to choose a new one." footer={footer}>
      <ForgotPasswordForm hasMail={config().smtp !== null} />
    </PlainPage>
  );
}
