import { z } from "zod";
import { modelChoicesSchema, providerKeySchema, providerViewSchema } from "../organisations";
import { providerHealthSchema } from "../provider-health";
import { standaloneViewSchema } from "../standalone";
import type { Routes } from "./route";

export const providerRoutes = {
  "GET /orgs/{id}/providers": {
    name: "listProviders",
    summary: "List the vendors, with or without a key",
    answer: z.object({ providers: z.array(providerViewSchema) }),
  },
  "PUT /orgs/{id}/providers/{vendor}": {
    name: "setProvider",
    summary: "Set a vendor's key",
    description: "`vendor` is `anthropic`, `openai` or `google`. This calls nobody, and the key is never read back.",
    body: providerKeySchema,
    answer: providerViewSchema,
  },
  "DELETE /orgs/{id}/providers/{vendor}": { name: "deleteProvider", summary: "Remove a vendor's key" },
  "PUT /orgs/{id}/providers/{vendor}/models": {
    name: "setModels",
    summary: "Choose a vendor's models",
    description: "A tier that is left out uses the vendor's default model.",
    body: modelChoicesSchema,
    answer: providerViewSchema,
  },
  "POST /orgs/{id}/providers/{vendor}/test": {
    name: "testProvider",
    summary: "Test a vendor's key and CLI",
    status: 202,
    answer: standaloneViewSchema,
  },
  "GET /orgs/{id}/provider-health": {
    name: "getProviderHealth",
    summary: "Read how each vendor is doing",
    answer: z.object({ providers: z.array(providerHealthSchema) }),
  },
} as const satisfies Routes;
