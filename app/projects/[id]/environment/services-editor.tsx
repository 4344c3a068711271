import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/app/_shell/page-parts";
import { Button } from "@/app/_ui/button";
import { Field } from "@/app/_ui/field";
import type { Fields } from "@/app/_ui/form";
import { Tag } from "@/app/_ui/tag";
import {
  type BuiltInService,
  builtInServiceSchema,
  MAX_SERVICES,
  nameOfService,
  type OwnService,
  type Service,
  type Suggestion,
} from "@/lib/contracts/environment";
import { listed } from "@/lib/core/text";
import { CheckboxRow } from "./checkbox-row";

const ADDRESSES: Record<BuiltInService, string> = { postgres: "DATABASE_URL", redis: "REDIS_URL" };

interface ServicesEditorProps {
  services: Service[];
  suggestions: Suggestion[];
  problems: Fields;
  onChange: (services: Service[]) => void;
}

export function ServicesEditor({ services, suggestions, problems, onChange }: ServicesEditorProps): ReactNode {
  const others = suggestions.filter(({ service, name }) => !service && !services.map(nameOfService).includes(name));
  const add = (name: string, port: number | null) => onChange([...services, { name, command: "", port: port ?? 0 }]);
  return (
    <div className="space-y-2">
      <Card className="divide-y">
        {builtInServiceSchema.options.map((service) => {
          const sources = suggestions.find((suggestion) => suggestion.service === service)?.sources;
          const isOn = services.includes(service);
          return (
            <CheckboxRow
              key={service}
              checked={isOn}
              onChange={() => onChange(isOn ? services.filter((other) => other !== service) : [...services, service])}
              label={
                <>
                  {nameOfService(service)} {sources && !isOn && <Tag tone="accent">Suggested</Tag>}
                </>
              }
              detail={`Sets ${ADDRESSES[service]}.${sources ? ` Found in ${listed(sources)}.` : ""}`}
            />
          );
        })}
      </Card>
      {services.map((service, index) =>
        typeof service === "string" ? null : (
          <OwnServiceRow
            key={index}
            service={service}
            place={services.slice(0, index + 1).filter((other) => typeof other !== "string").length}
            problemOf={(field) => problems[`services.${index}.${field}`]}
            onChange={(changed) => onChange(services.toSpliced(index, 1, ...(changed ? [changed] : [])))}
          />
        ),
      )}
      {problems.services && (
        <p role="alert" className="text-detail text-failed">
          {problems.services}
        </p>
      )}
      {services.length < MAX_SERVICES && (
        <div className="flex flex-wrap gap-2">
          <Button size="small" icon={Plus} onClick={() => add("", null)}>
            Add a service
          </Button>
          {others.map(({ name, port, sources }) => (
            <Button key={name} size="small" icon={Plus} onClick={() => add(name, port)} className="max-w-full">
              <span className="truncate">
                {name}, from {sources[0]}
              </span>
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

interface OwnServiceRowProps {
  service: OwnService;
  place: number;
  problemOf: (field: keyof OwnService) => string | undefined;
  /** Null removes it. */
  onChange: (service: OwnService | null) => void;
}

function OwnServiceRow({ service, place, problemOf, onChange }: OwnServiceRowProps): ReactNode {
  const shared = { hideLabel: true, required: true, spellCheck: false };
  return (
    <div className="grid grid-cols-[1fr_88px_auto] items-start gap-2 sm:grid-cols-[128px_1fr_88px_auto]">
      <Field
        {...shared}
        label={`Name of service ${place}`}
        placeholder="Name"
        value={service.name}
        onChange={({ target }) => onChange({ ...service, name: target.value })}
        error={problemOf("name")}
      />
      <Field
        {...shared}
        mono
        label={`Command of service ${place}`}
        placeholder="A command that stays in the foreground"
        value={service.command}
        onChange={({ target }) => onChange({ ...service, command: target.value })}
        error={problemOf("command")}
        className="max-sm:col-span-2 max-sm:row-2"
      />
      <Field
        {...shared}
        mono
        label={`Port of service ${place}`}
        placeholder="Port"
        inputMode="numeric"
        value={service.port || ""}
        onChange={({ target }) => onChange({ ...service, port: Number(target.value.replace(/\D/g, "")) })}
        error={problemOf("port")}
      />
      <Button
        variant="quiet"
        size="icon"
        icon={X}
        aria-label={`Remove service ${place}`}
        onClick={() => onChange(null)}
        className="mt-0.5"
      />
    </div>
  );
}
