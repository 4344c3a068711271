import { isAppError } from "@/lib/contracts/errors";
import { VENDOR_NAMES, type Vendor } from "@/lib/contracts/words";
import { loadProvider, type Provider } from "@/lib/engine/providers";

interface OpenProvider extends Provider {
  trusted: boolean;
  close(): Promise<void> | void;
}

export interface KeyOwner {
  lease: { orgId: string };
  project: { demo: boolean } | null;
}

/** The organisation's own provider, or the scripted model in the demo's project. A string says why there is none. */
export async function openProvider({ project, lease }: KeyOwner, vendor: Vendor): Promise<OpenProvider | string> {
  if (project?.demo) return openDemoProvider(vendor);
  try {
    const provider = await loadProvider(lease.orgId, vendor);
    return provider
      ? { ...provider, trusted: false, close: () => undefined }
      : `The organisation has no ${VENDOR_NAMES[vendor]} key.`;
  } catch (error) {
    if (isAppError(error)) return error.message;
    throw error;
  }
}

async function openDemoProvider(vendor: Vendor): Promise<OpenProvider> {
  const [{ startScriptedModel }, { demoScript }] = await Promise.all([
    import("@/lib/scripted-model"),
    import("@/lib/scripted-model/demo/script"),
  ]);
  const model = await startScriptedModel(demoScript);
  return { vendor, apiKey: model.key, baseUrl: model.url, models: {}, trusted: true, close: () => model.stop() };
}
