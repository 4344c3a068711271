import { Graph, layout } from "@dagrejs/dagre";
import type { Role } from "@/lib/contracts/pipelines";

export const ROLE_SIZE = { width: 208, height: 52 };

interface Point {
  x: number;
  y: number;
}

interface RoleLayout {
  width: number;
  height: number;
  cards: (Point & { role: Role })[];
  arrows: Point[][];
}

/** From top to bottom. Roles that can run together stand side by side. */
export function layOutRoles(roles: Role[]): RoleLayout {
  const graph = new Graph().setGraph({ rankdir: "TB", nodesep: 12, ranksep: 28 });
  for (const { id } of roles) graph.setNode(id, { ...ROLE_SIZE });
  for (const { id, depends_on } of roles) for (const source of depends_on) graph.setEdge(source, id, {});
  layout(graph);

  const { width, height } = graph.graph() as { width: number; height: number };
  return {
    width,
    height,
    cards: roles.map((role) => {
      const centre = graph.node(role.id) as Point;
      return { role, x: centre.x - ROLE_SIZE.width / 2, y: centre.y - ROLE_SIZE.height / 2 };
    }),
    arrows: graph.edges().map((edge) => (graph.edge(edge) as { points: Point[] }).points),
  };
}
