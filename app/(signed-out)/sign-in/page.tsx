import type { Metadata } from "next";
import Link from "next/link";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentAccount } from "@/app/_auth/current-account";
import { PlainPage } from "@/app/_shell/plain-page";
import { returnPath, signUpPath } from "@/app/_ui/return-path";
import { OtherWaysIn } from "../other-ways-in";
import { failureOf } from "./failure";
import { SignInForm } from "./sign-in-form";

export const metadata: Metadata = { title: "Sign in" };

export default async function Page({
  searchParams,
}: {
  searchParams: Promise<{ next?: unknown; error?: unknown }>;
}): Promise<ReactNode> {
  const { next, error } = await searchParams;
  const returnTo = returnPath(next);
  if (await currentAccount()) redirect(returnTo);
  const footer = (
    <>
      New here?{" "}
      <Link href={signUpPath(returnTo)} className="link underline">
        Sign up
      </Link>
    </>
  );
  return (
    <PlainPage title="Sign in" description="See how your runs are doing." footer={footer}>
      <SignInForm returnTo={returnTo} failure={failureOf(error)} />
      <OtherWaysIn returnTo={returnTo} />
    </PlainPage>
  );
}
