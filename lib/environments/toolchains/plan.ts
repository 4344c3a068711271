import {
  builtInServiceSchema,
  type EnvironmentSettings,
  NO_TOOLCHAIN,
  type Pin,
  type Tool,
  toolSchema,
} from "@/lib/contracts/environment";
import { TOOLCHAINS } from "./tools";
import { ANY_VERSION, fits } from "./versions";

export interface Wanted {
  tool: Tool;
  version: string;
}

/** One of the worker's own, which every sandbox sees. `folder` is null where it is on the PATH anyway. */
export interface HostTool {
  version: string;
  folder: string | null;
}

export interface ToolchainPlan {
  installs: Wanted[];
  /** The versions of those that the host supplies. */
  fromHost: Partial<Record<Tool, string>>;
  /** Folders inside, for the PATH. */
  path: string[];
}

/** Settings outrank the repository. Node is in every session, and a service needs its server. */
export function wantedTools({ toolchains, services }: EnvironmentSettings, pins: Pin[]): Wanted[] {
  return toolSchema.options.flatMap((tool) => {
    const version = toolchains[tool] ?? pins.find((pin) => pin.tool === tool)?.version;
    if (version === NO_TOOLCHAIN) return tool === "node" ? { tool, version: ANY_VERSION } : [];
    const service = builtInServiceSchema.safeParse(tool).data;
    const isNeeded = service ? services.includes(service) : tool === "node" || version !== undefined;
    return isNeeded ? { tool, version: version ?? ANY_VERSION } : [];
  });
}

export async function planToolchains(
  wanted: Wanted[],
  onHost: (tool: Tool) => Promise<HostTool[]>,
): Promise<ToolchainPlan> {
  const plan: ToolchainPlan = { installs: [], fromHost: {}, path: [] };
  for (const { tool, version } of wanted) {
    const own = (await onHost(tool)).find((found) => fits(found.version, version));
    if (own) plan.fromHost[tool] = own.version;
    else plan.installs.push({ tool, version });
    // In front, so that a pinned npm outranks the one that comes with Node.
    const folder = own ? own.folder : `${TOOLCHAINS}/${tool}/bin`;
    if (folder) plan.path.unshift(folder);
  }
  return plan;
}
