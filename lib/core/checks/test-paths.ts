const TEST_CASE =
  /(^|\/)([^/]+[._-](test|spec|cy)(-d)?\.[cm]?[jt]sx?|test-[^/]+\.[cm]?js|test_[^/]+\.py|[^/]+_(test|spec)\.(py|go|rb|exs)|tests?\.(py|[cm]?[jt]s)|tests\.rs|[^/]+\.bats)$/;
const TEST_FOLDER = /(^|\/)(tests?|specs?|e2e|cypress|testdata|fixtures|__(tests?|mocks|fixtures|snapshots)__)\//;
const TEST_SUPPORT = /(^|\/)conftest\.py$|\.(snap|snapshot|ambr|golden)$/;

/** A file that a runner picks up by its name. */
export function isTestCase(path: string): boolean {
  return TEST_CASE.test(path);
}

/** A test, or a helper, fixture or snapshot of one. */
export function isTestPath(path: string): boolean {
  return isTestCase(path) || TEST_FOLDER.test(path) || TEST_SUPPORT.test(path);
}
