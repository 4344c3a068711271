"use client";

import type { ComponentProps, ReactNode } from "react";
import { Button } from "./button";
import { signOutTo } from "./sign-out";

export function SignOutButton({ to, ...rest }: { to: string } & ComponentProps<typeof Button>): ReactNode {
  return <Button onClick={() => signOutTo(to)} {...rest} />;
}
