"use client";

import { QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type CSSProperties, type ReactNode, useState } from "react";
import { Toaster } from "sonner";
import { isAppError } from "@/lib/contracts/errors";
import { signInPath } from "./return-path";
import { TakingOver } from "./take-over/taking-over";

const TOAST_STYLE = {
  "--normal-bg": "var(--color-surface)",
  "--normal-text": "var(--color-text)",
  "--normal-border": "var(--color-line)",
  fontFamily: "inherit",
} as CSSProperties;

function createQueryClient(): QueryClient {
  return new QueryClient({
    queryCache: new QueryCache({
      onError(error) {
        if (isAppError(error) && error.code === "unauthenticated") {
          location.assign(signInPath(location.pathname + location.search));
        }
      },
    }),
    defaultOptions: {
      // The server may be on this machine, and so within reach while the browser is offline.
      queries: {
        networkMode: "always",
        staleTime: 1000,
        retry: (failures, error) => failures < 2 && isAppError(error) && error.code === "internal",
      },
      mutations: { networkMode: "always" },
    },
  });
}

export function ClientProviders({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(createQueryClient);
  return (
    <QueryClientProvider client={client}>
      <TakingOver>{children}</TakingOver>
      <Toaster theme="system" position="bottom-center" style={TOAST_STYLE} />
    </QueryClientProvider>
  );
}
