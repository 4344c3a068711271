import { expect, test } from "vitest";
import { withoutMirrors } from "./mirror-addresses";

const [MIRROR, STANDARD] = ["http://127.0.0.1:4873/npm/", "https://standard.example/"];
const MIRRORS = { npm: { mirror: MIRROR, standard: STANDARD }, pip: ["http://127.0.0.1:3141/simple"] };

test.each([
  ["web/yarn.lock", `resolved "${MIRROR}a/-/a-1.tgz#1"`, `resolved "${STANDARD}a/-/a-1.tgz#1"`],
  [
    "yarn.lock",
    `__archiveUrl=${encodeURIComponent(`${MIRROR}a`)}`,
    `__archiveUrl=${encodeURIComponent(`${STANDARD}a`)}`,
  ],
  ["bun.lock", `["a@1", "${MIRROR}a/-/a-1.tgz"], "https://own.example/b"`, '["a@1", ""], "https://own.example/b"'],
  ["requirements.txt", "--index-url http://127.0.0.1:3141/simple\n--trusted-host 127.0.0.1\na==1\n", "a==1\n"],
  ["requirements/dev.txt", "-i https://own.example/simple\na==1", "-i https://own.example/simple\na==1"],
])("%s names no mirror of the operator's", (path, written, delivered) => {
  expect(withoutMirrors(path, written, "", MIRRORS)).toBe(delivered);
});

test("a mirror that the project names itself is its own registry", () => {
  const written = `"resolved": "${MIRROR}a/-/a-1.tgz"`;
  expect(withoutMirrors("package-lock.json", written, `registry=${MIRROR}`, MIRRORS)).toBe(written);
});
