import { type ReactNode, useState } from "react";
import { Card } from "@/app/_shell/page-parts";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Confirm, Dialog } from "@/app/_ui/dialog";
import { formatDate, formatPrice } from "@/app/_ui/format";
import { ProviderKeyForm } from "@/app/_ui/provider-key-form";
import { queries } from "@/app/_ui/queries";
import { Tag } from "@/app/_ui/tag";
import { TIERS } from "@/app/_ui/tiers";
import { useCan } from "@/app/_ui/use-can";
import { useRefresh } from "@/app/_ui/use-refresh";
import type { ProviderView } from "@/lib/contracts/organisations";
import { CLI_NAMES, type Tier, tierSchema, VENDOR_NAMES } from "@/lib/contracts/words";
import { Health } from "./health";
import { ModelDialog } from "./model-dialog";

interface ProviderProps {
  orgId: string;
  provider: ProviderView;
}

export function ProviderCard({ orgId, provider }: ProviderProps): ReactNode {
  const { vendor, key } = provider;
  const mayChange = useCan(orgId, "provider.change");
  return (
    <Card role="group" aria-label={VENDOR_NAMES[vendor]}>
      <div className="bg-sunken flex flex-wrap items-center gap-2 border-b px-4 py-2.5">
        <div className="min-w-0 grow basis-full sm:basis-0">
          <h2 className="text-heading font-semibold">
            {VENDOR_NAMES[vendor]} <span className="text-body text-text-3 ml-1 font-normal">{CLI_NAMES[vendor]}</span>
          </h2>
          <p className="text-detail text-text-2 wrap-anywhere">{describeKey(key)}</p>
        </div>
        {mayChange && <KeyDialog orgId={orgId} provider={provider} />}
        {mayChange && key && <RemoveKey orgId={orgId} provider={provider} />}
      </div>
      <ul className="divide-y">
        {tierSchema.options.map((tier) => (
          <ModelRow key={tier} tier={tier} choice={provider.models[tier]}>
            {mayChange && key && <ModelDialog orgId={orgId} provider={provider} tier={tier} />}
          </ModelRow>
        ))}
      </ul>
      <Health orgId={orgId} provider={provider} />
    </Card>
  );
}

function describeKey(key: ProviderView["key"]): string {
  if (!key) return "No key yet";
  const ending = key.lastFour && ` ending in ${key.lastFour},`;
  return `Key${ending} saved ${formatDate(key.updatedAt)}${key.baseUrl ? `, sent to ${key.baseUrl}` : ""}`;
}

function ModelRow(props: { tier: Tier; choice: ProviderView["models"][Tier]; children: ReactNode }): ReactNode {
  const { model, price, custom } = props.choice;
  return (
    <li className="grid min-h-10 grid-cols-[72px_1fr_28px] items-center gap-x-3 px-4 py-1.5">
      <span className="font-medium">{TIERS[props.tier].label}</span>
      <div className="flex min-w-0 flex-wrap items-center justify-between gap-x-3">
        <span className="flex items-center gap-2">
          <span className="mono wrap-anywhere">{model}</span>
          {custom && <Tag>Your choice</Tag>}
        </span>
        <span className="text-detail text-text-3">
          {price ? `${formatPrice(price.input)} in, ${formatPrice(price.output)} out per 1M tokens` : "Price not known"}
        </span>
      </div>
      {props.children}
    </li>
  );
}

function KeyDialog({ orgId, provider: { vendor, key } }: ProviderProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      title={`${key ? "Replace" : "Add"} the ${VENDOR_NAMES[vendor]} key`}
      trigger={<Button size="small">{key ? "Replace key" : "Add a key"}</Button>}
      open={open}
      onOpenChange={setOpen}
    >
      <ProviderKeyForm orgId={orgId} vendor={vendor} baseUrl={key?.baseUrl} onSaved={() => setOpen(false)} />
    </Dialog>
  );
}

function RemoveKey({ orgId, provider: { vendor } }: ProviderProps): ReactNode {
  const refresh = useRefresh(queries.providers(orgId));
  return (
    <Confirm
      trigger={
        <Button size="small" variant="quiet">
          Remove
        </Button>
      }
      title={`Remove the ${VENDOR_NAMES[vendor]} key?`}
      description={`Runs can no longer use ${CLI_NAMES[vendor]}, and its tiers go back to the default models.`}
      action="Remove key"
      onConfirm={() => api.deleteProvider(orgId, vendor).then(refresh)}
    />
  );
}
