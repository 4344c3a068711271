import { z } from "zod";
import type { Routes } from "./route";

export const referenceRoutes = {
  "GET /openapi.json": {
    name: "getOpenApi",
    summary: "Read this API's OpenAPI document",
    access: "open",
    answer: z.looseObject({ openapi: z.string() }),
  },
} as const satisfies Routes;
