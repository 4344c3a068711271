import { z } from "zod";
import { parseInput } from "@/app/api/_http/input";
import { type Vendor, vendorSchema } from "@/lib/contracts/words";

export function vendorOf(params: { vendor: string }): Vendor {
  return parseInput(params, z.object({ vendor: vendorSchema })).vendor;
}
