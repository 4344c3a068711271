import type { Tool } from "@/lib/contracts/environment";

/** Inside, each tool that had to be installed has a folder here. */
export const TOOLCHAINS = "/env/toolchains";

interface Recipe {
  /** Prints its version before any other number. */
  probe: [program: string, ...args: string[]];
  /** Its packages on conda-forge, of which the first takes the version. Null: it comes from the npm registry. */
  conda: string[] | null;
}

export const RECIPES: Record<Tool, Recipe> = {
  node: { probe: ["node", "--version"], conda: ["nodejs"] },
  npm: { probe: ["npm", "--version"], conda: null },
  pnpm: { probe: ["pnpm", "--version"], conda: null },
  yarn: { probe: ["yarn", "--version"], conda: null },
  bun: { probe: ["bun", "--version"], conda: null },
  deno: { probe: ["deno", "--version"], conda: ["deno"] },
  python: { probe: ["python3", "--version"], conda: ["python", "pip"] },
  go: { probe: ["go", "version"], conda: ["go-nocgo"] },
  rust: { probe: ["rustc", "--version"], conda: ["rust"] },
  java: { probe: ["javac", "-version"], conda: ["openjdk"] },
  ruby: { probe: ["ruby", "--version"], conda: ["ruby"] },
  postgres: { probe: ["postgres", "--version"], conda: ["postgresql"] },
  redis: { probe: ["redis-server", "--version"], conda: ["redis-server"] },
};
