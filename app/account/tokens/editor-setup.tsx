import { type ReactNode, useState } from "react";
import { Section } from "@/app/_shell/page-parts";
import { CopyBlock } from "@/app/_ui/copy-button";
import { Segmented } from "@/app/_ui/segmented";

const FROM_VARIABLE = "With the token in the variable PROOFLINE_TOKEN, run:";

const EDITORS = {
  claude: {
    label: "Claude Code",
    step: FROM_VARIABLE,
    text: (url: string) =>
      `claude mcp add --transport http proofline ${url} --header "Authorization: Bearer $PROOFLINE_TOKEN"`,
  },
  codex: {
    label: "Codex",
    step: "Keep the token in the variable PROOFLINE_TOKEN, and run:",
    text: (url: string) => `codex mcp add proofline --url ${url} --bearer-token-env-var PROOFLINE_TOKEN`,
  },
  gemini: {
    label: "Gemini CLI",
    step: FROM_VARIABLE,
    text: (url: string) =>
      `gemini mcp add --scope user --transport http proofline ${url} --header "Authorization: Bearer $PROOFLINE_TOKEN"`,
  },
  other: {
    label: "Other",
    step: "Add a server of the kind “Streamable HTTP”, with the header “Authorization: Bearer” and your token, at:",
    text: (url: string) => url,
  },
};
type Editor = keyof typeof EDITORS;

const OPTIONS = Object.entries(EDITORS).map(([value, { label }]) => ({ value: value as Editor, label }));

export function EditorSetup({ publicUrl }: { publicUrl: string }): ReactNode {
  const [editor, setEditor] = useState<Editor>("claude");
  const { step, text } = EDITORS[editor];
  return (
    <Section
      title="With your editor’s agent"
      description="Through MCP, an agent can find a project, start a run, follow it, talk to the lead and fetch the report. With a read-only token it can only look."
    >
      <Segmented label="Editor" value={editor} onChange={setEditor} options={OPTIONS} />
      <p className="text-text-2 mt-3 mb-2">{step}</p>
      <CopyBlock text={text(`${publicUrl}/api/mcp`)} label="Copy the MCP set-up" />
    </Section>
  );
}
