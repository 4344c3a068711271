import { Folder, Link2, SquareDashed, Upload } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { Field } from "@/app/_ui/field";
import { ImportTokenField } from "@/app/_ui/import-token-field";
import { Segmented } from "@/app/_ui/segmented";
import type { ProjectDraft } from "./use-project-draft";

const SOURCES = [
  { value: "empty", label: "Start empty", icon: SquareDashed },
  { value: "import", label: "From a git URL", icon: Link2 },
  { value: "push", label: "By pushing", icon: Upload },
] as const;

export function ProjectFields({ draft }: { draft: ProjectDraft }): ReactNode {
  const { id, name, source } = draft.value;
  if (id) {
    return (
      <div className="flex min-w-0 items-center gap-2">
        <Folder size={14} className="text-text-2" />
        <Link href={`/projects/${id}`} className="link truncate">
          {name}
        </Link>
        <Button variant="quiet" size="small" onClick={draft.reset}>
          Make another instead
        </Button>
      </div>
    );
  }
  return (
    <>
      <div className="flex items-center gap-2 max-sm:w-full">
        <span aria-hidden className="text-detail text-text-3">
          Name
        </span>
        <Field
          label="Project name"
          hideLabel
          small
          maxLength={100}
          placeholder={draft.suggestedName}
          value={name}
          onChange={(event) => draft.change({ name: event.target.value })}
          className="w-33 flex-1"
        />
      </div>
      <Segmented label="Repository" options={SOURCES} value={source} onChange={(source) => draft.change({ source })} />
    </>
  );
}

export function ImportField({ draft }: { draft: ProjectDraft }): ReactNode {
  return (
    <div className="grid gap-3 sm:grid-cols-2">
      <Field
        label="Git URL"
        inputMode="url"
        required
        placeholder="https://example.com/team/repository.git"
        hint="The repository’s https address."
        value={draft.value.importUrl}
        onChange={(event) => draft.change({ importUrl: event.target.value })}
      />
      <ImportTokenField value={draft.importToken} onChange={draft.setImportToken} />
    </div>
  );
}
