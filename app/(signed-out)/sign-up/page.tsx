import type { Metadata } from "next";
import Link from "next/link";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentAccount } from "@/app/_auth/current-account";
import { PlainPage } from "@/app/_shell/plain-page";
import { SignUpForm } from "./sign-up-form";

export const metadata: Metadata = { title: "Sign up" };

export default async function Page(): Promise<ReactNode> {
  if (await currentAccount()) redirect("/");
  const footer = (
    <>
      Have an account?{" "}
      <Link href="/sign-in" className="link underline">
        Sign in
      </Link>
    </>
  );
  return (
    <PlainPage title="Sign up" description="Next, describe a project or watch the demo." footer={footer}>
      <SignUpForm />
    </PlainPage>
  );
}
