import type { Product } from "./support/product";

export interface Figure {
  value: number;
  /** What the value was made from, in a sentence: the samples, their spread, the two sides of a ratio. */
  detail: string;
  /** True when a condition besides the value failed, such as that no line is lost. The target is then not met. */
  spoiled?: boolean;
}

export interface Measure {
  /** Chooses it on the command line. */
  name: string;
  title: string;
  method: string;
  unit: "ms" | "s" | "MB" | "lines/s" | "×";
  target: { atMost: number } | { atLeast: number };
  /** What the peer reached, where it was measured. */
  peer?: string;
  /** The shared copy is stopped first: it would take cycles, and halve the memory that processes share. */
  alone?: boolean;
  /** `product` gives the running copy that measures share. Leave no run at work in it. */
  take(product: () => Promise<Product>): Promise<Figure>;
}

export function isMet({ target }: Measure, { value, spoiled }: Figure): boolean {
  return !spoiled && ("atMost" in target ? value <= target.atMost : value >= target.atLeast);
}
