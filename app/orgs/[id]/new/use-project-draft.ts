import { useState } from "react";
import { z } from "zod";
import { api } from "@/app/_ui/api";
import { type Draft, useDraft } from "@/app/_ui/brief/use-draft";
import { AppError } from "@/lib/contracts/errors";
import { type NewProject, newProjectSchema } from "@/lib/contracts/projects";
import { suggestName } from "./project-name";

const projectDraftSchema = z.object({
  name: z.string(),
  source: z.enum(["empty", "import", "push"]),
  importUrl: z.string(),
  /** Set once the project is made, so that trying again only starts the run. */
  id: z.string().nullable(),
  /** The projects that there were at the first try. One more with this name is ours, whose answer was lost. */
  earlierIds: z.array(z.string()).nullable(),
});
type ProjectFields = z.infer<typeof projectDraftSchema>;

const BLANK: ProjectFields = { name: "", source: "empty", importUrl: "", id: null, earlierIds: null };

export interface ProjectDraft extends Draft<ProjectFields> {
  suggestedName: string;
  /** A secret, so it is never part of the stored draft. */
  importToken: string;
  setImportToken: (token: string) => void;
  /** Gives the project's id. However often it is called, it makes one project. */
  ensure: () => Promise<string>;
  reset: () => void;
}

export function useProjectDraft(orgId: string, brief: string): ProjectDraft {
  const draft = useDraft(`project:${orgId}`, projectDraftSchema, BLANK);
  const [importToken, setImportToken] = useState("");
  const { name, source, id, earlierIds } = draft.value;
  const importUrl = source === "import" ? draft.value.importUrl.trim() : undefined;
  const suggestedName = suggestName(brief, importUrl);

  async function findOrMake(project: NewProject): Promise<string> {
    const { projects } = await api.listProjects(orgId);
    const before = earlierIds ?? projects.map(({ id }) => id);
    draft.change({ earlierIds: before });
    const made = projects.find(({ id, name }) => name === project.name && !before.includes(id));
    return (made ?? (await api.createProject(orgId, project))).id;
  }

  async function ensure(): Promise<string> {
    if (id) return id;
    const { data: project, error } = newProjectSchema.safeParse({
      name: name.trim() || suggestedName,
      importUrl,
      importToken: (importUrl && importToken.trim()) || undefined,
    });
    if (!project) throw new AppError("invalid", error.issues.map(({ message }) => message).join(" "));
    const madeId = await findOrMake(project);
    draft.change({ id: madeId, name: project.name });
    return madeId;
  }

  return { ...draft, suggestedName, importToken, setImportToken, ensure, reset: () => draft.change(BLANK) };
}
