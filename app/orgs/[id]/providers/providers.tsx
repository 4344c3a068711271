"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { NarrowPage } from "@/app/_shell/page-parts";
import { queries } from "@/app/_ui/queries";
import { Loaded } from "@/app/_ui/states";
import { ProviderCard } from "./provider-card";

export function Providers({ orgId }: { orgId: string }): ReactNode {
  const providers = useQuery(queries.providers(orgId));
  return (
    <NarrowPage
      title="Providers and models"
      description="Runs are billed to these API keys, not to a subscription. One key is enough; with two, one vendor reviews the other’s work, and takes over when the other is out."
    >
      <div className="space-y-3">
        <Loaded query={providers}>
          {(loaded) => loaded.map((provider) => <ProviderCard key={provider.vendor} {...{ orgId, provider }} />)}
        </Loaded>
      </div>
      <p className="text-detail text-text-3 mt-3">
        Where a price is not known, budgets count a high one in its place and spend is shown as an estimate. Give the
        model’s price to make it exact.
      </p>
    </NarrowPage>
  );
}
