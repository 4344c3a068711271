import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { Field, Select, TextArea } from "@/app/_ui/field";
import { type PlannedTask, plannedTaskSchema } from "@/lib/contracts/answers/planner";
import { GROWING, GROWING_CODE } from "./edit-form";

interface TaskFieldsProps {
  task: PlannedTask;
  /** The ids that it may name. */
  otherTasks: string[];
  criteria: string[];
  onChange: (task: PlannedTask) => void;
  onRemove: () => void;
}

export function TaskFields({ task, otherTasks, criteria, onChange, onRemove }: TaskFieldsProps): ReactNode {
  const change = (part: Partial<PlannedTask>): void => onChange({ ...task, ...part });
  const paths = (label: string, list: "expected_files" | "changes_tests") => (
    <TextArea
      label={label}
      placeholder="One path a line"
      rows={1}
      spellCheck={false}
      className={GROWING_CODE}
      value={task[list]?.join("\n") ?? ""}
      onChange={({ target }) => change({ [list]: target.value.split("\n") })}
    />
  );
  return (
    <div role="group" aria-label={task.id} className="grid grid-cols-1 gap-3 px-4 pt-1 pb-3 @lg:grid-cols-2">
      <Field required label="Title" value={task.title} onChange={({ target }) => change({ title: target.value })} />
      <Select
        label="Complexity"
        value={task.complexity}
        onChange={({ target }) => change({ complexity: plannedTaskSchema.shape.complexity.parse(target.value) })}
      >
        <option value="simple">Simple</option>
        <option value="complex">Complex</option>
      </Select>
      <TextArea
        required
        label="Description"
        className={`${GROWING} col-span-full`}
        value={task.description}
        onChange={({ target }) => change({ description: target.value })}
      />
      <Ids legend="Needs" all={otherTasks} chosen={task.depends_on} onChange={(ids) => change({ depends_on: ids })} />
      <Ids legend="Serves" all={criteria} chosen={task.criteria} onChange={(ids) => change({ criteria: ids })} />
      {paths("Expected files", "expected_files")}
      {paths("Tests that it may change", "changes_tests")}
      <Button size="small" icon={Trash2} className="justify-self-start" onClick={onRemove}>
        Remove {task.id}
      </Button>
    </div>
  );
}

interface IdsProps {
  legend: string;
  all: string[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

function Ids({ legend, all, chosen, onChange }: IdsProps): ReactNode {
  const ids = [...new Set([...all, ...chosen])];
  return (
    <fieldset className="min-w-0">
      <legend className="text-detail text-text-2 mb-1.5 font-medium">{legend}</legend>
      <div className="flex flex-wrap gap-1.5">
        {ids.length === 0 && <p className="text-text-3">There is nothing to choose.</p>}
        {ids.map((id) => (
          <label
            key={id}
            className="mono rounded-control has-checked:border-accent has-checked:bg-accent-soft flex h-7 cursor-pointer items-center gap-1.5 border px-2"
          >
            <input
              type="checkbox"
              className="accent-accent"
              checked={chosen.includes(id)}
              onChange={({ target }) => onChange(target.checked ? [...chosen, id] : chosen.filter((one) => one !== id))}
            />
            {id}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
