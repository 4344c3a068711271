"use client";

import { useMutation } from "@tanstack/react-query";
import { signIn } from "next-auth/react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { InlineError } from "@/app/_ui/states";

interface ProviderButtonsProps {
  providers: { id: string; name: string }[];
  returnTo: string;
}

export function ProviderButtons({ providers, returnTo }: ProviderButtonsProps): ReactNode {
  const { mutate, isPending, variables, error } = useMutation({
    mutationFn: (id: string) => signIn(id, { callbackUrl: returnTo }),
  });
  if (providers.length === 0) return null;
  return (
    <div className="mt-5 grid gap-2 border-t pt-5">
      {providers.map(({ id, name }) => (
        <Button key={id} busy={isPending && variables === id} onClick={() => mutate(id)}>
          Continue with {name}
        </Button>
      ))}
      <InlineError error={error} />
    </div>
  );
}
