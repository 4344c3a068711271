import type { OfferedPipeline } from "@/lib/contracts/pipelines";
import { PRESETS } from "./presets";
import { writePipeline } from "./source";

/** The presets, then a project's own pipelines. One of those with a preset's name takes its place. */
export function offeredWith(own: Omit<OfferedPipeline, "origin">[]): OfferedPipeline[] {
  const presets = PRESETS.map((preset): OfferedPipeline => {
    const { name, description = "" } = preset;
    const edited = own.find((pipeline) => pipeline.name === name);
    return edited
      ? { ...edited, origin: "edited" }
      : { name, description, source: writePipeline(preset), origin: "preset" };
  });
  const others = own.filter(({ name }) => !PRESETS.some((preset) => preset.name === name));
  return [...presets, ...others.map((pipeline): OfferedPipeline => ({ ...pipeline, origin: "project" }))];
}
