import { Graph, layout } from "@dagrejs/dagre";
import type { PlannedMilestone, PlannedTask } from "@/lib/contracts/answers/planner";

export const TASK_SIZE = { width: 200, height: 44 };
const TITLE_HEIGHT = 24;
const BAND_GAP = 16;

interface Band {
  milestone: PlannedMilestone;
  top: number;
  tasks: { task: PlannedTask; x: number; y: number }[];
  arrows: { source: string; target: string }[];
}

/** A band per milestone, read from left to right. Milestones run in order, so no arrow is drawn between bands. */
export function layOutPlan(milestones: PlannedMilestone[]): Band[] {
  let bottom = 0;
  return milestones.map((milestone) => {
    const graph = new Graph().setGraph({ rankdir: "LR", nodesep: 8, ranksep: 32 });
    for (const { id } of milestone.tasks) graph.setNode(id, { ...TASK_SIZE });
    const arrows = milestone.tasks.flatMap((task) =>
      task.depends_on.filter((id) => graph.hasNode(id)).map((source) => ({ source, target: task.id })),
    );
    for (const { source, target } of arrows) graph.setEdge(source, target, {});
    layout(graph);

    const top = bottom;
    const tasks = milestone.tasks.map((task) => {
      const centre = graph.node(task.id) as { x: number; y: number };
      return { task, x: centre.x - TASK_SIZE.width / 2, y: top + TITLE_HEIGHT + centre.y - TASK_SIZE.height / 2 };
    });
    bottom = Math.max(top + TITLE_HEIGHT, ...tasks.map(({ y }) => y + TASK_SIZE.height)) + BAND_GAP;
    return { milestone, top, tasks, arrows };
  });
}
