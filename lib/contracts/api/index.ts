// The table of every route under /api/v1.
import type { z } from "zod";
import { accountRoutes } from "./accounts";
import { checkpointRoutes } from "./checkpoints";
import { gitHostRoutes, webhookRoutes } from "./integrations";
import { memberRoutes } from "./members";
import { organisationRoutes } from "./organisations";
import { projectSettingRoutes } from "./project-settings";
import { projectRoutes } from "./projects";
import { providerRoutes } from "./providers";
import { referenceRoutes } from "./reference";
import type { Route } from "./route";
import { runRecordRoutes } from "./run-records";
import { runRoutes } from "./runs";

/** Under the headings of the reference, in its order. */
export const ROUTE_GROUPS = {
  Runs: runRoutes,
  "Checkpoints and reviews": checkpointRoutes,
  "Records of a run": runRecordRoutes,
  Projects: projectRoutes,
  "Project settings": projectSettingRoutes,
  "Pull requests and issues": gitHostRoutes,
  Organisations: organisationRoutes,
  Members: memberRoutes,
  Providers: providerRoutes,
  Webhooks: webhookRoutes,
  Account: accountRoutes,
  Reference: referenceRoutes,
};

type Merged<Union> = (Union extends unknown ? (part: Union) => void : never) extends (whole: infer Whole) => void
  ? Whole
  : never;

export type RouteTable = Merged<(typeof ROUTE_GROUPS)[keyof typeof ROUTE_GROUPS]>;
export type RouteKey = keyof RouteTable;

export const ROUTES = Object.assign({}, ...Object.values(ROUTE_GROUPS)) as Record<RouteKey, Route>;

type Parsed<Key extends RouteKey, Part extends keyof Route, Otherwise> =
  RouteTable[Key] extends Record<Part, infer Schema> ? z.output<Schema> : Otherwise;

export type QueryOf<Key extends RouteKey> = Parsed<Key, "query", undefined>;
export type BodyOf<Key extends RouteKey> = Parsed<Key, "body", undefined>;
export type AnswerOf<Key extends RouteKey> = Parsed<Key, "answer", void>;
/** As it is sent: what has a default may be left out. */
export type SentBodyOf<Key extends RouteKey> = RouteTable[Key] extends { body: infer Schema } ? z.input<Schema> : never;
