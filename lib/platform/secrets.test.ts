import { expect, test } from "vitest";
import { openSecret, sealSecret } from "./secrets";

const owner = ["org_a", "openai"];

test("a sealed secret opens for its owner, and is different each time", () => {
  const sealed = sealSecret("sésame", owner);

  expect(openSecret(sealed, owner)).toBe("sésame");
  expect(sealSecret("sésame", owner)).not.toBe(sealed);
});

test.each([[["org_b", "openai"]], [["org_a", "google"]], [["org_ao", "penai"]]])("it does not open for %j", (other) => {
  expect(openSecret(sealSecret("secret", owner), other)).toBeNull();
});

test("it does not open once any byte is changed, or its end is cut off", () => {
  const bytes = Buffer.from(sealSecret("secret", owner), "base64");

  for (const index of bytes.keys()) {
    const changed = Buffer.from(bytes);
    changed[index] ^= 1;
    expect(openSecret(changed.toString("base64"), owner)).toBeNull();
    expect(openSecret(bytes.subarray(0, index).toString("base64"), owner)).toBeNull();
  }
});
