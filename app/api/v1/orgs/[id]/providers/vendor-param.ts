import { z } from "zod";
import { parseInput } from "@/app/api/_http/input";
import { type Vendor, vendorSchema } from "@/lib/contracts/words";

export type ProviderParams = { id: string; vendor: string };

export function vendorOf(params: ProviderParams): Vendor {
  return parseInput(params, z.object({ vendor: vendorSchema })).vendor;
}
