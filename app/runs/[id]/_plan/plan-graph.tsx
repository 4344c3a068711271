import "@xyflow/react/base.css";
import {
  type Edge,
  Handle,
  MarkerType,
  type Node,
  type NodeProps,
  Panel,
  Position,
  ReactFlow,
  useReactFlow,
} from "@xyflow/react";
import clsx from "clsx";
import { Maximize, Minus, Plus } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Button } from "@/app/_ui/button";
import { type Progress, ProgressMark } from "@/app/_ui/marks";
import type { PlannedMilestone, PlannedTask } from "@/lib/contracts/answers/planner";
import { PROGRESS_NAMES } from "../_run/progress";
import { ShortId } from "../_run/short-names";
import { layOutPlan, TASK_SIZE } from "./graph-layout";

type TaskNode = Node<{ task: PlannedTask; state: Progress | undefined; chosen: boolean }, "task">;
type TitleNode = Node<{ title: string }, "title">;

const NODE_TYPES = { task: TaskCard, title: BandTitle };
const FIT = { padding: "16px", maxZoom: 1 } as const;
const ARROWHEAD = { type: MarkerType.ArrowClosed, width: 16, height: 16 };
const TITLE_SIZE = { width: 2 * TASK_SIZE.width, height: 20 };
// Given here, the arrows need not wait for each card to be measured again after every refresh.
const HANDLES: Node["handles"] = [
  { type: "target", position: Position.Left, x: 0, y: TASK_SIZE.height / 2 },
  { type: "source", position: Position.Right, x: TASK_SIZE.width, y: TASK_SIZE.height / 2 },
];
const CARD_LOOKS: Partial<Record<Progress, string>> = {
  live: "border-accent bg-accent-soft",
  waiting: "border-person bg-person-soft",
  pending: "border-control bg-surface border-dashed",
  stopped: "bg-hover",
};

interface PlanGraphProps {
  milestones: PlannedMilestone[];
  /** By task id. Empty for an earlier version. */
  states: Map<string, Progress>;
  chosen: string | undefined;
  onChoose: (taskId: string) => void;
}

export function PlanGraph({ milestones, states, chosen, onChoose }: PlanGraphProps): ReactNode {
  const bands = useMemo(() => layOutPlan(milestones), [milestones]);
  const nodes = bands.flatMap(({ milestone, top, tasks }, index): (TaskNode | TitleNode)[] => [
    {
      ...TITLE_SIZE,
      id: `milestone ${milestone.id}`,
      type: "title",
      position: { x: 0, y: top },
      data: { title: `${index + 1}. ${milestone.title}` },
    },
    ...tasks.map(({ task, x, y }): TaskNode => ({
      ...TASK_SIZE,
      id: task.id,
      type: "task",
      position: { x, y },
      handles: HANDLES,
      data: { task, state: states.get(task.id), chosen: task.id === chosen },
    })),
  ]);
  const edges = bands
    .flatMap((band) => band.arrows)
    .map(({ source, target }): Edge => ({
      id: `${source} ${target}`,
      source,
      target,
      markerEnd: ARROWHEAD,
      ariaLabel: `${target} needs ${source}`,
    }));

  return (
    <ReactFlow
      fitView
      fitViewOptions={FIT}
      minZoom={0.2}
      defaultMarkerColor={null}
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      zoomOnScroll={false}
      preventScrolling={false}
      aria-label="The tasks and what each needs"
      className="[&_.react-flow\_\_attribution_a]:text-text-3! [--xy-attribution-background-color:transparent] [--xy-edge-stroke:var(--color-control)]"
      onNodeClick={(_event, node) => node.type === "task" && onChoose(node.id)}
    >
      <Zoom />
    </ReactFlow>
  );
}

function TaskCard({ data: { task, state, chosen } }: NodeProps<TaskNode>): ReactNode {
  return (
    <>
      <Handle type="target" position={Position.Left} className="invisible" />
      <button
        type="button"
        aria-pressed={chosen}
        title={task.title}
        className={clsx(
          "rounded-card text-detail shadow-panel aria-pressed:ring-text flex size-full items-center gap-2 border px-2.5 text-left aria-pressed:ring-2",
          (state && CARD_LOOKS[state]) ?? "bg-surface",
        )}
      >
        <span className="flex shrink-0 items-center gap-1.5">
          {state && <ProgressMark state={state} size={13} label={PROGRESS_NAMES[state]} />}
          <ShortId>{task.id}</ShortId>
        </span>
        <span className="line-clamp-2 font-medium wrap-anywhere">{task.title}</span>
      </button>
      <Handle type="source" position={Position.Right} className="invisible" />
    </>
  );
}

function BandTitle({ data }: NodeProps<TitleNode>): ReactNode {
  return <p className="text-text-2 truncate font-medium">{data.title}</p>;
}

function Zoom(): ReactNode {
  const flow = useReactFlow();
  return (
    <Panel position="top-right" className="flex gap-1">
      <Button size="icon" icon={Plus} aria-label="Zoom in" onClick={() => void flow.zoomIn()} />
      <Button size="icon" icon={Minus} aria-label="Zoom out" onClick={() => void flow.zoomOut()} />
      <Button size="icon" icon={Maximize} aria-label="Show the whole plan" onClick={() => void flow.fitView(FIT)} />
    </Panel>
  );
}
