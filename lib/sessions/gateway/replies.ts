import type { ServerResponse } from "node:http";
import type { Vendor } from "@/lib/contracts/words";
import { errorBody } from "@/lib/core/models/error-body";
import { PROTOCOLS } from "./protocols";

/** The gateway's own error. Without a status, it takes the one that the CLI does not retry. */
export function refuse(response: ServerResponse, vendor: Vendor, message: string, status?: number): void {
  const error = { status: status ?? PROTOCOLS[vendor].stopStatus, message: `Proofline: ${message}` };
  response.writeHead(error.status, { "content-type": "application/json", "x-should-retry": "false" });
  response.end(JSON.stringify(errorBody(vendor, error)));
}
