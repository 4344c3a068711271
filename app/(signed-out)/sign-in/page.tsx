import type { Metadata } from "next";
import Link from "next/link";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentAccount } from "@/app/_auth/current-account";
import { PlainPage } from "@/app/_shell/plain-page";
import { returnPath } from "@/app/_ui/return-path";
import { SignInForm } from "./sign-in-form";

export const metadata: Metadata = { title: "Sign in" };

export default async function Page({
  searchParams,
}: {
  searchParams: Promise<{ next?: unknown }>;
}): Promise<ReactNode> {
  const returnTo = returnPath((await searchParams).next);
  if (await currentAccount()) redirect(returnTo);
  const footer = (
    <>
      New here?{" "}
      <Link href="/sign-up" className="link underline">
        Sign up
      </Link>
    </>
  );
  return (
    <PlainPage title="Sign in" description="See how your runs are doing." footer={footer}>
      <SignInForm returnTo={returnTo} />
    </PlainPage>
  );
}
