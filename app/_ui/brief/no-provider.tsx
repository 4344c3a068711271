import { CirclePlay, KeyRound, Plug } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Vendor, VENDOR_NAMES, vendorSchema } from "@/lib/contracts/words";
import { DemoButton } from "../demo-button";
import { Panel } from "../panel";
import { ProviderKeyForm } from "../provider-key-form";
import { Segmented } from "../segmented";
import { useCan } from "../use-can";

const VENDORS = vendorSchema.options.map((value) => ({ value, label: VENDOR_NAMES[value] }));
const HEADING = "flex h-7 items-center gap-2 text-heading font-semibold";

export function NoProvider({ orgId }: { orgId: string }): ReactNode {
  const [vendor, setVendor] = useState<Vendor>("anthropic");
  const mayAdd = useCan(orgId, "provider.change");
  return (
    <Panel className="mt-6">
      <div className="bg-person-soft text-person flex gap-2 px-5 py-2.5">
        <Plug size={14} className="mt-0.75" />
        <p>
          <strong className="mr-1 font-semibold">No provider yet.</strong> Add a key to start this run, or watch the
          demo first. Your brief is kept.
        </p>
      </div>
      <div className="grid max-md:divide-y md:grid-cols-[5fr_3fr] md:divide-x">
        <div className="p-5">
          <div className="mb-3 flex flex-wrap justify-between gap-2">
            <h2 className={HEADING}>
              <KeyRound size={16} className="text-text-2" /> Add a key
            </h2>
            {mayAdd && <Segmented label="Vendor" value={vendor} onChange={setVendor} options={VENDORS} />}
          </div>
          {mayAdd ? (
            <ProviderKeyForm orgId={orgId} vendor={vendor} />
          ) : (
            <p className="text-text-2">Ask an admin of this organisation to add one.</p>
          )}
        </div>
        <div className="flex flex-col p-5">
          <h2 className={HEADING}>
            <CirclePlay size={16} className="text-text-2" /> Or see a run first
          </h2>
          <p className="text-text-2 mt-1.5 mb-4">
            A scripted model builds a sample project, with real checks and at no cost.
          </p>
          <DemoButton orgId={orgId} className="mt-auto" />
        </div>
      </div>
    </Panel>
  );
}
