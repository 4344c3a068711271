import { z } from "zod";
import { accountViewSchema, tokenViewSchema } from "../accounts";
import { errorAnswerSchema } from "../errors";
import { runEventSchema } from "../events";
import { invitationViewSchema, memberViewSchema } from "../members";
import { networkViewSchema } from "../network";
import { learningViewSchema, organisationViewSchema, providerViewSchema } from "../organisations";
import { projectPipelinesSchema } from "../pipelines";
import { projectSummarySchema, projectViewSchema } from "../projects";
import { reportSchema } from "../report";
import { commentViewSchema } from "../reviews";
import { changesViewSchema, evidenceViewSchema, phaseViewSchema, planViewSchema } from "../run-records";
import {
  attemptViewSchema,
  checkpointViewSchema,
  criterionViewSchema,
  messageViewSchema,
  runSummarySchema,
  runViewSchema,
  taskViewSchema,
} from "../runs";
import { standaloneViewSchema } from "../standalone";
import { asSchema, COMPONENT_PREFIX, type JsonSchema } from "./format";

/** Generated clients name their types after these, so a name holds for ever. */
const NAMED: Record<string, z.ZodType> = {
  Account: accountViewSchema,
  Attempt: attemptViewSchema,
  Changes: changesViewSchema,
  Checkpoint: checkpointViewSchema,
  Comment: commentViewSchema,
  Criterion: criterionViewSchema,
  Error: errorAnswerSchema,
  Event: runEventSchema,
  Evidence: evidenceViewSchema,
  Invitation: invitationViewSchema,
  Learning: learningViewSchema,
  Member: memberViewSchema,
  Message: messageViewSchema,
  Network: networkViewSchema,
  Organisation: organisationViewSchema,
  Phase: phaseViewSchema,
  Pipelines: projectPipelinesSchema,
  Plan: planViewSchema,
  Project: projectViewSchema,
  ProjectSummary: projectSummarySchema,
  Provider: providerViewSchema,
  Report: reportSchema,
  Run: runViewSchema,
  RunSummary: runSummarySchema,
  StandalonePhase: standaloneViewSchema,
  Task: taskViewSchema,
  Token: tokenViewSchema,
};

/** zod spells out what a format or `integer` says already. */
function dropNoise(schema: JsonSchema): void {
  if (schema.format) delete schema.pattern;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
}

function withoutIdentity(schema: JsonSchema): JsonSchema {
  return Object.fromEntries(Object.entries(schema).filter(([keyword]) => keyword !== "$schema" && keyword !== "$id"));
}

export function requestSchema(schema: z.ZodType): JsonSchema {
  return withoutIdentity(z.toJSONSchema(schema, { io: "input", override: ({ jsonSchema }) => dropNoise(jsonSchema) }));
}

/** A parameter is always text on the way, so it is described by what it is read as. */
export function parameterSchema(schema: z.ZodType): JsonSchema {
  return withoutIdentity(z.toJSONSchema(schema, { io: "output", override: ({ jsonSchema }) => dropNoise(jsonSchema) }));
}

export interface AnswerSchemas {
  components: Record<string, JsonSchema>;
  schemaOf: (answer: z.ZodType) => JsonSchema;
}

/** All at once, since zod refers to a schema by name only among those that it converts together. */
export function answerSchemas(answers: z.ZodType[]): AnswerSchemas {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(NAMED)) registry.add(schema, { id });
  // As the items of one tuple, the answers are written out in place, or refer to their name if they have one.
  registry.add(z.tuple(answers as [z.ZodType]), { id: "answers" });

  const { schemas } = z.toJSONSchema(registry, {
    uri: (id) => COMPONENT_PREFIX + id,
    override({ jsonSchema }) {
      dropNoise(jsonSchema);
      // An answer may gain fields.
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return {
    components: Object.fromEntries(Object.keys(NAMED).map((name) => [name, withoutIdentity(schemas[name] ?? {})])),
    schemaOf: (answer) => asSchema(schemas.answers?.prefixItems?.[answers.indexOf(answer)]) ?? {},
  };
}
