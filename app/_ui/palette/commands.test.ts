import { expect, test } from "vitest";
import { findCommands } from "./commands";

const GROUPS = [
  { heading: "Go to", commands: [{ label: "Budget and usage" }, { label: "Usage (C++)" }] },
  { heading: "Projects", commands: [{ label: "Café" }, { label: "Settings", detail: "Café", onlyIfSought: true }] },
];

test.each([
  [" ", ["Budget and usage", "Usage (C++)", "Café"]],
  ["usage", ["Usage (C++)", "Budget and usage"]],
  ["CAFÉ  sett", ["Settings"]],
  ["projects", ["Café", "Settings"]],
  ["(c++", ["Usage (C++)"]],
  ["bdgt", []],
])("a search for %j finds %j", (search, labels) => {
  expect(findCommands(GROUPS, search).flatMap(({ commands }) => commands.map(({ label }) => label))).toEqual(labels);
});
