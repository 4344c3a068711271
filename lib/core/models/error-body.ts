import type { Vendor } from "@/lib/contracts/words";
import type { JsonObject } from "./wire-json";

const ANTHROPIC_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

const OPENAI_CODES: Record<number, string> = { 401: "invalid_api_key", 429: "rate_limit_exceeded" };

const GOOGLE_STATUSES: Record<number, string> = {
  400: "INVALID_ARGUMENT",
  401: "UNAUTHENTICATED",
  402: "FAILED_PRECONDITION",
  403: "PERMISSION_DENIED",
  404: "NOT_FOUND",
  413: "INVALID_ARGUMENT",
  429: "RESOURCE_EXHAUSTED",
  503: "UNAVAILABLE",
};

export interface WireError {
  status: number;
  message: string;
  /** Anthropic's `type`, OpenAI's `code` or Google's `status`. By default, the usual one for the HTTP status. */
  type?: string;
  /** Only Google's errors have these. */
  details?: JsonObject[];
}

/** An error in the shape that the vendor's own clients read. */
export function errorBody(vendor: Vendor, { status, message, type, details }: WireError): JsonObject {
  switch (vendor) {
    case "anthropic":
      return { type: "error", error: { type: type ?? ANTHROPIC_TYPES[status] ?? "api_error", message } };
    case "openai": {
      const code = type ?? OPENAI_CODES[status] ?? null;
      return { error: { message, type: status < 500 ? "invalid_request_error" : "server_error", param: null, code } };
    }
    case "google":
      return { error: { code: status, message, status: type ?? GOOGLE_STATUSES[status] ?? "INTERNAL", details } };
  }
}
