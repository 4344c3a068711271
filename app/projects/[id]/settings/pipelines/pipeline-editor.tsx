import { useMutation } from "@tanstack/react-query";
import clsx from "clsx";
import { type ReactNode, useMemo, useState } from "react";
import { Card } from "@/app/_shell/page-parts";
import { Button } from "@/app/_ui/button";
import { InlineError } from "@/app/_ui/states";
import type { Pipeline } from "@/lib/contracts/pipelines";
import { readPipeline } from "@/lib/core/workflows/pipeline/definition/source";
import { RoleGraph } from "./role-graph";
import { SettingsReference } from "./settings-reference";
import { SourceArea } from "./source-area";

const APPLY_MODES: Record<Pipeline["apply"], string> = {
  role: "Each role’s changes are applied when it ends.",
  end: "All changes are applied when the pipeline ends.",
};

interface PipelineEditorProps {
  source: string;
  edited: boolean;
  /** The words on the button that saves a pipeline of this name. */
  actionFor: (name: string) => string;
  /** Undefined goes back to what is saved. */
  onChange: (source: string | undefined) => void;
  onSave: (name: string) => Promise<unknown>;
}

export function PipelineEditor({ source, edited, actionFor, onChange, onSave }: PipelineEditorProps): ReactNode {
  const reading = useMemo(() => readPipeline(source), [source]);
  const pipeline = "pipeline" in reading ? reading.pipeline : undefined;
  // Most keystrokes pass through a definition that is not valid, and the drawing should not flicker.
  const [drawn, setDrawn] = useState(pipeline);
  if (pipeline && pipeline !== drawn) setDrawn(pipeline);
  const save = useMutation({ mutationFn: onSave });

  return (
    <Card>
      <div className="grid grid-cols-1 md:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <SourceArea source={source} problems={"problems" in reading ? reading.problems : []} onChange={onChange} />
        <figure className="bg-sunken flex max-h-128 min-w-0 flex-col max-md:border-t md:border-l">
          <div
            role="group"
            aria-label="The graph"
            tabIndex={0}
            className={clsx(
              "flex min-h-0 flex-1 overflow-auto p-3 -outline-offset-2",
              !pipeline && "[&_svg]:opacity-40",
            )}
          >
            {drawn && <RoleGraph roles={drawn.roles} />}
          </div>
          <figcaption className="text-detail text-text-3 px-3 pb-2 text-center">
            {pipeline ? APPLY_MODES[pipeline.apply] : "The graph follows once the definition is valid."}
          </figcaption>
        </figure>
      </div>
      <SettingsReference />
      <div className="bg-sunken flex flex-wrap items-center justify-end gap-2 border-t px-4 py-3">
        <InlineError error={save.error} className="w-full" />
        <p className="text-detail text-text-3 mr-auto">To keep a copy, change its name and save.</p>
        {edited && <Button onClick={() => onChange(undefined)}>Discard changes</Button>}
        <Button
          variant="primary"
          disabled={!pipeline}
          busy={save.isPending}
          onClick={() => pipeline && save.mutate(pipeline.name)}
        >
          {pipeline ? actionFor(pipeline.name) : "Save pipeline"}
        </Button>
      </div>
    </Card>
  );
}
