import {
  buildRequestSchema,
  buildStatusSchema,
  environmentViewSchema,
  variableChangeSchema,
  variableKeySchema,
} from "../environment";
import { networkChangeSchema, networkViewSchema, newRegistrySchema } from "../network";
import { defaultPipelineSchema, pipelineSourceSchema, projectPipelinesSchema } from "../pipelines";
import { upstreamChangeSchema } from "../upstream";
import type { Routes } from "./route";

export const projectSettingRoutes = {
  "GET /projects/{id}/environment": {
    name: "getEnvironment",
    summary: "Read the environment",
    answer: environmentViewSchema,
  },
  "GET /projects/{id}/environment/build": {
    name: "getBuildStatus",
    summary: "Read how the environment's build stands",
    answer: buildStatusSchema,
  },
  "POST /projects/{id}/environment/build": {
    name: "requestBuild",
    summary: "Build the environment",
    body: buildRequestSchema,
    status: 201,
    answer: buildStatusSchema,
  },
  "PUT /projects/{id}/environment/variables": {
    name: "setVariable",
    summary: "Set a variable or a file",
    description: "Without `value`, the one that it has stays.",
    body: variableChangeSchema,
  },
  "DELETE /projects/{id}/environment/variables": {
    name: "deleteVariable",
    summary: "Remove a variable or a file",
    body: variableKeySchema,
  },
  "GET /projects/{id}/network": {
    name: "getNetwork",
    summary: "Read the allowed hosts and private registries",
    answer: networkViewSchema,
  },
  "PATCH /projects/{id}/network": {
    name: "changeNetwork",
    summary: "Change the allowed hosts",
    description: "Each list that is given replaces the stored one.",
    body: networkChangeSchema,
    answer: networkViewSchema,
  },
  "POST /projects/{id}/network/registries": {
    name: "setRegistry",
    summary: "Add a private registry",
    description: "It replaces the one at the same address.",
    body: newRegistrySchema,
    answer: networkViewSchema,
  },
  "DELETE /projects/{id}/network/registries/{registryId}": {
    name: "deleteRegistry",
    summary: "Remove a private registry",
  },
  "GET /projects/{id}/pipelines": {
    name: "listPipelines",
    summary: "List the presets and the project's own pipelines",
    answer: projectPipelinesSchema,
  },
  "PATCH /projects/{id}/pipelines": {
    name: "setDefaultPipeline",
    summary: "Choose the default pipeline",
    body: defaultPipelineSchema,
    answer: projectPipelinesSchema,
  },
  "PUT /projects/{id}/pipelines/{name}": {
    name: "savePipeline",
    summary: "Save a pipeline",
    description: "`source` is YAML or JSON, and `name` must be its own.",
    body: pipelineSourceSchema,
    answer: projectPipelinesSchema,
  },
  "DELETE /projects/{id}/pipelines/{name}": { name: "deletePipeline", summary: "Delete a pipeline" },
  "PUT /projects/{id}/upstream": {
    name: "setUpstream",
    summary: "Set the repository that is fetched before each run",
    description: "It must answer.",
    body: upstreamChangeSchema,
  },
  "DELETE /projects/{id}/upstream": { name: "deleteUpstream", summary: "Stop fetching before each run" },
} as const satisfies Routes;
