import { expect, test } from "vitest";
import { memberRoleSchema } from "@/lib/contracts/words";
import { can, refusalOf } from "./permissions";

const rolesThatCan = (permission) => memberRoleSchema.options.filter((role) => can(role, permission));

test("every role reads", () => {
  expect(rolesThatCan("read")).toEqual(["owner", "admin", "member", "viewer"]);
});

test.each(["run.start", "run.control", "run.chat", "run.merge", "checkpoint.answer", "project.create", "project.push"])(
  "everyone but a viewer has %s",
  (permission) => expect(rolesThatCan(permission)).toEqual(["owner", "admin", "member"]),
);

test.each(["provider.change", "run.budget", "project.change", "organisation.change"])(
  "only owners and admins have %s",
  (permission) => expect(rolesThatCan(permission)).toEqual(["owner", "admin"]),
);

test("a refusal says what was refused and whom to ask", () => {
  expect(refusalOf("run.chat")).toBe("Your role cannot write to the lead. Ask an admin to make you a member.");
});
