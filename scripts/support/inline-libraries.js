// Node loads a library file by file, which was half of a start. Inside a bundle it is one file, less what is unused.

/** The slowest to load. Each is plain JavaScript and reads no file of its own as it runs. */
const INLINED = /^(zod|execa|ioredis|bullmq|undici|semver|markdown-it|nodemailer|prom-client|@peculiar\/x509)(\/|$)/;

/** A library is one of those, or else it is installed beside the bundle. */
const IS_LIBRARY = /^(?!@\/)[\w@]/;

/** @satisfies {import("esbuild").BuildOptions} */
export const INLINE_LIBRARIES = {
  mainFields: ["module", "main"],
  // Those that are CommonJS call it for Node's own modules.
  banner: {
    js: 'import { createRequire as newRequire } from "node:module"; const require = newRequire(import.meta.url);',
  },
  plugins: [
    {
      name: "inline-libraries",
      setup(build) {
        build.onResolve({ filter: /^[\w@]/ }, ({ path, importer, kind }) => {
          const isOurs = kind !== "entry-point" && !importer.includes("/node_modules/");
          return isOurs && IS_LIBRARY.test(path) && !INLINED.test(path) ? { external: true } : undefined;
        });
      },
    },
  ],
};
