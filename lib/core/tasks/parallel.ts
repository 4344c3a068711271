import type { Task } from "../state";

type Work = Pick<Task, "id" | "complexity" | "expectedFiles">;

/** Files on which work that looks separate tends to collide. */
const SHARED_INFRASTRUCTURE = [
  /(^|\/)(package\.json|pnpm-workspace\.yaml|pyproject\.toml|requirements[^/]*\.txt|setup\.(py|cfg)|go\.(mod|sum)|Cargo\.toml|Gemfile|pom\.xml|build\.gradle(\.kts)?|composer\.json|Makefile)$/,
  /(\.lockb?|-lock\.(json|yaml)|npm-shrinkwrap\.json)$/,
  /(^|\/)(migrations?(\/|$)|schema\.[^/]+$)|\.prisma$/,
  /(^|\/)([^/]*\.config\.[^/]+|(ts|js)config[^/]*\.json|(config|settings)\.[^/]+|\.env[^/]*|\.[^/]*rc(\.[^/]+)?|\.gitignore|Dockerfile|(docker-)?compose\.ya?ml)$|(^|\/)(config|\.github)(\/|$)/,
  /(^|\/)([+_]*layout\.[^/]+|_app\.[^/]+|_document\.[^/]+)$|(^|\/)layouts(\/|$)/i,
];

/** Why two tasks that are both unblocked cannot run at once, or null if they can. */
export function whyNotBeside(task: Work, other: Work): string | null {
  for (const { id, complexity, expectedFiles } of [task, other]) {
    if (complexity === "complex") return `${id} is complex`;
    if (expectedFiles.length === 0) return `it is not known which files ${id} touches`;
    const shared = expectedFiles.find((path) => SHARED_INFRASTRUCTURE.some((pattern) => pattern.test(path)));
    if (shared) return `${id} touches shared infrastructure (${shared})`;
  }
  const common = task.expectedFiles.find((path) => other.expectedFiles.some((theirs) => overlap(path, theirs)));
  return common ? `both touch ${common}` : null;
}

/** Planners also name folders and patterns: either stands for everything that begins like it. */
function overlap(a: string, b: string): boolean {
  const reach = (path: string) => {
    const plain = path.replace(/^\.\//, "").replace(/\/$/, "");
    return plain.includes("*") ? plain.slice(0, plain.indexOf("*")) : `${plain}/`;
  };
  return reach(a).startsWith(reach(b)) || reach(b).startsWith(reach(a));
}
