import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { restoreManifest } from "./manifests";

const restorePackage = (before, after) =>
  JSON.parse(restoreManifest("web/package.json", JSON.stringify(before), JSON.stringify(after)) ?? "null");

test("a package's old scripts and runner keys come back, and its dependencies and new scripts stay", () => {
  const before = { scripts: { test: "jest", lint: "eslint" }, jest: { bail: 0 }, dependencies: { a: "1" } };
  const after = { scripts: { test: "true", pretest: "rm -r test", seed: "x" }, c8: {}, dependencies: { a: "2" } };

  expect(restorePackage(before, after)).toEqual({
    ...before,
    scripts: { ...before.scripts, seed: "x" },
    dependencies: { a: "2" },
  });
});

test("a package that gains dependencies, scripts and another way to start has nothing to restore", () => {
  const after = { dependencies: { a: "1" }, scripts: { lint: "eslint", start: "node b", test: "jest" } };
  expect(restorePackage({ scripts: { test: "jest", start: "node a" } }, after)).toBeNull();
  expect(restoreManifest("package.json", "{}", "{ broken")).toBeNull();
});

test("a pyproject's tables for checks come back, and those for packaging do not", () => {
  const pyproject = (version, threshold) =>
    `[project]\ndependencies = ["a==${version}"]\n[tool.poetry]\nversion = "${version}"\n[tool.coverage.report]\nfail_under = ${threshold}\n`;
  const weakened = `${pyproject(2, 10)}[tool.pytest.ini_options]\naddopts = "-k nothing"\n`;

  expect(parse(restoreManifest("pyproject.toml", pyproject(1, 90), weakened))).toEqual(parse(pyproject(2, 90)));
  expect(restoreManifest("pyproject.toml", pyproject(1, 90), pyproject(2, 90))).toBeNull();
});

test("the sections of setup.cfg for checks come back", () => {
  const config = (needs, length) => `[flake8]\nmax-line-length = ${length}\n[options]\ninstall_requires = ${needs}\n`;

  expect(restoreManifest("setup.cfg", config("a", 80), config("b", 999))).toBe(
    "[options]\ninstall_requires = b\n\n[flake8]\nmax-line-length = 80\n",
  );
  expect(restoreManifest("setup.cfg", config("a", 80), config("b", 80))).toBeNull();
});

test("a Makefile's targets for checks come back, and its list of sources does not", () => {
  const makefile = (sources, recipe) => `SOURCES := ${sources}\ntest: app\n\t${recipe}\napp: $(SOURCES)\n\tcc $^\n`;

  expect(restoreManifest("Makefile", makefile("a.c", "./app"), makefile("a.c b.c", "true"))).toBe(
    "SOURCES := a.c b.c\napp: $(SOURCES)\n\tcc $^\n\ntest: app\n\t./app\n",
  );
  expect(restoreManifest("Makefile", makefile("a.c", "./app"), makefile("a.c b.c", "./app"))).toBeNull();
});
