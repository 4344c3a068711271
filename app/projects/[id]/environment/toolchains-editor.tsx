import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/app/_shell/page-parts";
import { Button } from "@/app/_ui/button";
import { Field } from "@/app/_ui/field";
import { Menu, MenuItem } from "@/app/_ui/menu";
import {
  builtInServiceSchema,
  type EnvironmentSettings,
  type Pin,
  type Tool,
  TOOL_NAMES,
  toolSchema,
} from "@/lib/contracts/environment";

type Toolchains = EnvironmentSettings["toolchains"];

interface ToolchainsEditorProps {
  pins: Pin[];
  settings: EnvironmentSettings;
  onChange: (toolchains: Toolchains) => void;
}

export function ToolchainsEditor({ pins, settings, onChange }: ToolchainsEditorProps): ReactNode {
  const { toolchains, services } = settings;
  const pinOf = (tool: Tool) => pins.find((pin) => pin.tool === tool);
  const isServer = (tool: Tool) => builtInServiceSchema.safeParse(tool).success;
  const isNeeded = (tool: Tool) =>
    isServer(tool) ? services.some((service) => service === tool) : tool === "node" || !!pinOf(tool);
  const shown = toolSchema.options.filter((tool) => isNeeded(tool) || (tool in toolchains && !isServer(tool)));
  const addable = toolSchema.options.filter((tool) => !shown.includes(tool) && !isServer(tool));
  const without = (tool: Tool) => Object.fromEntries(Object.entries(toolchains).filter(([name]) => name !== tool));

  return (
    <>
      <Card className="mb-2 divide-y">
        {shown.map((tool) => (
          <div
            key={tool}
            className="grid grid-cols-[64px_1fr_104px] items-center gap-x-3 px-3 py-1.5 sm:grid-cols-[88px_1fr_144px]"
          >
            <span className="font-medium">{TOOL_NAMES[tool]}</span>
            {isNeeded(tool) ? (
              <Origin pin={pinOf(tool)} />
            ) : (
              <Button
                variant="quiet"
                size="icon"
                icon={X}
                aria-label={`Remove ${TOOL_NAMES[tool]}`}
                onClick={() => onChange(without(tool))}
                className="justify-self-end"
              />
            )}
            <Field
              label={`Version of ${TOOL_NAMES[tool]}`}
              hideLabel
              small
              mono
              required={!isNeeded(tool)}
              maxLength={100}
              spellCheck={false}
              placeholder={pinOf(tool)?.version ?? (isNeeded(tool) ? "Any" : "Version")}
              value={toolchains[tool] ?? ""}
              onChange={({ target }) => onChange({ ...toolchains, [tool]: target.value })}
            />
          </div>
        ))}
      </Card>
      {addable.length > 0 && (
        <Menu
          align="start"
          trigger={
            <Button size="small" icon={Plus}>
              Add a toolchain
            </Button>
          }
        >
          {addable.map((tool) => (
            <MenuItem key={tool} onSelect={() => onChange({ ...toolchains, [tool]: "" })}>
              {TOOL_NAMES[tool]}
            </MenuItem>
          ))}
        </Menu>
      )}
    </>
  );
}

function Origin({ pin }: { pin: Pin | undefined }): ReactNode {
  if (!pin) return <span className="text-detail text-text-3">The repository names no version</span>;
  return (
    <span className="text-detail text-text-2 wrap-anywhere">
      <code className="mono">{pin.source}</code> asks for {pin.version === "*" ? "any version" : pin.version}
    </span>
  );
}
