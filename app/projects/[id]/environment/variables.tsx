import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Card, Section } from "@/app/_shell/page-parts";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { Tag } from "@/app/_ui/tag";
import { useRefresh } from "@/app/_ui/use-refresh";
import type { VariableView } from "@/lib/contracts/environment";
import { oneLine } from "@/lib/core/text";
import { useProject } from "../project-context";
import { environmentQuery } from "./queries";
import { SESSION_KINDS, VariableDialog } from "./variable-dialog";

export function Variables({ variables, mayChange }: { variables: VariableView[]; mayChange: boolean }): ReactNode {
  const actions = (
    <>
      <VariableDialog type="variable" trigger={<Button icon={Plus}>Add a variable</Button>} />
      <VariableDialog type="file" trigger={<Button icon={Plus}>Add a file</Button>} />
    </>
  );
  return (
    <Section
      title="Variables and files"
      description="Stored encrypted, given only to the kinds of session that each names, and never committed. Secrets are redacted from all output."
      actions={mayChange && actions}
    >
      <Card className="divide-y">
        {variables.length === 0 && (
          <p className="text-text-3 px-3 py-2">None. A file such as .env.test belongs here.</p>
        )}
        {variables.map((variable) => (
          <Row key={`${variable.type} ${variable.name}`} variable={variable} mayChange={mayChange} />
        ))}
      </Card>
    </Section>
  );
}

function Row({ variable, mayChange }: { variable: VariableView; mayChange: boolean }): ReactNode {
  const { type, name, value, secret, sessions, unreadable } = variable;
  const { id } = useProject();
  const refresh = useRefresh(environmentQuery(id));
  return (
    <div className="flex items-center gap-3 px-3 py-2">
      <div className="min-w-0 flex-1">
        <p className="flex flex-wrap items-center gap-x-2 wrap-anywhere">
          <code className="mono font-medium">{name}</code>
          {type === "variable" && value && <code className="mono text-text-2">{oneLine(value, 60)}</code>}
          {type === "file" && <Tag>File</Tag>}
          {secret && <Tag>Secret</Tag>}
          {unreadable && <Tag tone="person">Cannot be decrypted: set it again</Tag>}
        </p>
        <p className="text-detail text-text-3">{sessions.map((kind) => SESSION_KINDS[kind].label).join(", ")}</p>
      </div>
      {mayChange && (
        <div className="flex items-center gap-1">
          <VariableDialog
            type={type}
            variable={variable}
            trigger={
              <Button size="small" aria-label={`Edit ${name}`}>
                Edit
              </Button>
            }
          />
          <Confirm
            trigger={<Button variant="quiet" size="icon" icon={X} aria-label={`Remove ${name}`} />}
            title={`Remove ${name}?`}
            description="Its value is deleted, and new sessions start without it."
            action="Remove"
            onConfirm={() => api.deleteVariable(id, { type, name }).then(refresh)}
          />
        </div>
      )}
    </div>
  );
}
