import { z } from "zod";
import { runEventSchema } from "../events";
import { streamQuerySchema } from "../log";
import { deletionSchema } from "../organisations";
import { pageOf, pageQuerySchema } from "../paging";
import {
  newProjectSchema,
  pathViewSchema,
  projectChangeSchema,
  projectSummarySchema,
  projectViewSchema,
} from "../projects";
import { standaloneViewSchema, standaloneViewSchemaOf } from "../standalone";
import type { Routes } from "./route";

export const projectRoutes = {
  "GET /orgs/{id}/projects": {
    name: "listProjects",
    summary: "List the projects",
    description: "Newest first.",
    query: pageQuerySchema,
    answer: pageOf("projects", projectSummarySchema),
  },
  "POST /orgs/{id}/projects": {
    name: "createProject",
    summary: "Make or import a project",
    body: newProjectSchema,
    status: 201,
    answer: projectViewSchema,
  },
  "GET /projects/{id}": { name: "getProject", summary: "Read a project", answer: projectViewSchema },
  "PATCH /projects/{id}": {
    name: "changeProject",
    summary: "Change a project's settings",
    description: "What is left out stays as it is.",
    body: projectChangeSchema,
    answer: projectViewSchema,
  },
  "DELETE /projects/{id}": {
    name: "deleteProject",
    summary: "Delete a project",
    description: "`name` must be the project's.",
    body: deletionSchema,
  },
  "GET /projects/{id}/export": {
    name: "exportProject",
    summary: "Export the repository and every run",
    media: "application/gzip",
  },
  "GET /projects/{id}/files": {
    name: "readPath",
    summary: "Read a file or folder of the default branch",
    query: z.object({ path: z.string().max(4096).default("") }),
    answer: pathViewSchema,
  },
  "GET /projects/{id}/previews/{commit}": {
    name: "getPreviewable",
    summary: "Ask whether a commit holds a web app",
    description: "`command` is what would start it, or null.",
    answer: z.object({ command: z.string().nullable() }),
  },
  "POST /projects/{id}/previews/{commit}": {
    name: "startPreview",
    summary: "Start a preview",
    status: 201,
    answer: standaloneViewSchemaOf("preview"),
  },
  "GET /previews/{id}/open": {
    name: "openPreview",
    summary: "Go into a running preview",
    description: "Redirects to `path` in the app, by a link that works once and for a minute.",
    query: z.object({ path: z.string().max(4000).default("/") }),
    status: 303,
  },
  "DELETE /previews/{id}": { name: "stopPreview", summary: "Stop a preview" },
  "GET /phases/{id}": {
    name: "getStandalonePhase",
    summary: "Read a preview, a build or a provider's test",
    answer: standaloneViewSchema,
  },
  "GET /phases/{id}/events": {
    name: "streamPhaseEvents",
    summary: "Follow a preview, a build or a provider's test",
    query: streamQuerySchema,
    events: runEventSchema,
  },
} as const satisfies Routes;
