import { type Ecosystem, NOTHING_MORE } from "./ecosystem";
import { parseToml, stringsSchema } from "./manifest";
import { isMember } from "./members";

const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];

export const GO_DOWNLOAD = "go mod download";
export const CARGO_FETCH = "cargo fetch --locked";

export const go: Ecosystem = {
  marker: /^go\.mod$/,
  async detect(folder) {
    const hasDependencies = /^require\b/m.test((await folder.read("go.mod")) ?? "");
    const install = hasDependencies && GO_DOWNLOAD;
    return { commands: { install, lint: "go vet ./...", build: "go build ./...", test: "go test ./..." } };
  },
};

export const cargo: Ecosystem = {
  marker: /^Cargo\.toml$/,
  async detect(folder) {
    const [manifest, lockfile] = await Promise.all([folder.read("Cargo.toml"), folder.read("Cargo.lock")]);
    const toml = parseToml(manifest);
    const isWorkspace = toml("workspace") !== undefined;
    const excluded = stringsSchema.parse(toml("workspace.exclude")).map((path) => `${path}/**`);
    const scope = isWorkspace ? " --workspace" : "";
    return {
      commands: {
        install: /^source = /m.test(lockfile ?? "") && CARGO_FETCH,
        lint: ["clippy.toml", ".clippy.toml"].some(folder.has) && `cargo clippy${scope}`,
        build: `cargo build${scope}`,
        // Otherwise an old failure in one target would hide new ones in the next.
        test: `cargo test${scope} --no-fail-fast`,
      },
      // Cargo refuses to build a crate below a workspace that neither lists nor excludes it.
      member: (_folder, path) => (isWorkspace && !isMember(path, excluded) ? NOTHING_MORE : null),
    };
  },
};

export const make: Ecosystem = {
  marker: new RegExp(`^(${MAKEFILES.join("|")})$`),
  async detect(folder) {
    const text = (await folder.read(MAKEFILES.find(folder.has) ?? "")) ?? "";
    const targets = (text.match(/^\w[\w ./-]*(?=:(?!:?=))/gm) ?? []).flatMap((names) => names.split(" "));
    const first = (...names: string[]): string | false => {
      const name = names.find((candidate) => targets.includes(candidate));
      return name !== undefined && `make ${name}`;
    };
    return {
      // `make install` installs the project itself, so it is never a check.
      commands: {
        types: first("typecheck", "type-check"),
        lint: first("lint"),
        build: first("build", "all"),
        test: first("test", "tests", "check"),
      },
      member: () => NOTHING_MORE,
    };
  },
};
