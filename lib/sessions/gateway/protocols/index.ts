import type { Vendor } from "@/lib/contracts/words";
import { anthropic } from "./anthropic";
import { google } from "./google";
import { openai } from "./openai";
import type { Protocol } from "./protocol";

export const PROTOCOLS: Record<Vendor, Protocol> = { anthropic, openai, google };
