import { buildProduct } from "../setup/build";

export function main(): Promise<void> {
  return buildProduct();
}
