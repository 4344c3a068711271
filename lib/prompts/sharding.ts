import type { Run } from "@/lib/core/state";
import { listed } from "@/lib/core/text";
import { lines } from "./format";

/** For the planner, whose words are all that a pipeline has to divide a task by. */
export function shardingNote({ workflow, pipeline: { definition } }: Run): string {
  if (workflow !== "pipeline") return "";
  const shards = definition.roles.map(({ shard }) => shard);
  return lines(
    "## The pipeline",
    `Each task passes through all of these roles, so prefer fewer and larger tasks: ${listed(definition.roles.map(({ id }) => id))}.`,
    shards.includes("headings") &&
      "Agents that work side by side share out the sections of a task's description. Give each piece that can be done alone a Markdown `##` heading there, and put what holds for all of them before the first.",
    shards.includes("files") &&
      "Agents that work side by side share out a task's `expected_files` and the paths in its description, and may be kept to them. So list every file that must change, tests and lockfiles too, and write each path from the repository's root.",
  );
}
