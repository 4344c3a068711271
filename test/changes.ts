// What a candidate does to one file, as the gate's rules about tests read it.
export const edited = (path, before = "before", after = "after") => ({
  status: "modified",
  path,
  headPath: path,
  basePath: path,
  before,
  after,
});

export const added = (path) => ({ ...edited(path, null, null), status: "added", basePath: null });

export const deleted = (path, before = "before") => ({ ...edited(path, before, null), status: "deleted" });

export const renamed = (from, path, ...texts) => ({ ...edited(from, ...texts), status: "renamed", path });

export const SURROUNDINGS = { head: "head", baseFiles: ["package.json", "src/a.js"], commands: "sh scripts/check.sh" };
