import { type ReactNode, useState } from "react";
import { Select } from "@/app/_ui/field";
import { ROLE_NAMES, ROLE_POWERS } from "@/app/_ui/roles";
import { type MemberRole, memberRoleSchema } from "@/lib/contracts/words";

export function RoleSelect({ roles, initial }: { roles: MemberRole[]; initial: MemberRole }): ReactNode {
  const [chosen, setChosen] = useState(initial);
  return (
    <Select
      label="Role"
      name="role"
      value={chosen}
      onChange={(event) => setChosen(memberRoleSchema.parse(event.target.value))}
      hint={ROLE_POWERS[chosen]}
    >
      {roles.map((role) => (
        <option key={role} value={role}>
          {ROLE_NAMES[role]}
        </option>
      ))}
    </Select>
  );
}
