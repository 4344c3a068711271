import { randomBytes } from "node:crypto";
import type { Duplex } from "node:stream";
import { acrossOrganisations } from "@/lib/platform/database/transactions";

interface Visitor {
  userId: string;
  sessionVersion: number;
  connections: Set<Duplex>;
}

/** Those who have been let into one preview. Each is known by a pass, which only this process can recognise. */
export interface Visitors {
  /** The new pass, or null for someone who is no member. */
  admit(userId: string): Promise<string | null>;
  /** Whether the pass is good. If so, the connection is ended when it stops being so. */
  recognise(pass: string, connection: Duplex): boolean;
  /** Shows out whoever has left the organisation, or has had their sign-ins ended. */
  review(): Promise<void>;
  showAllOut(): void;
}

export function visitorsOf(orgId: string): Visitors {
  const visitors = new Map<string, Visitor>();

  const membersAmong = (ids: string[]) =>
    acrossOrganisations((tx) =>
      tx.user.findMany({
        where: { id: { in: ids }, members: { some: { orgId } } },
        select: { id: true, sessionVersion: true },
      }),
    );

  function showOut(pass: string): void {
    for (const connection of visitors.get(pass)?.connections ?? []) connection.destroy();
    visitors.delete(pass);
  }

  return {
    async admit(userId) {
      const [member] = await membersAmong([userId]);
      if (!member) return null;
      const pass = randomBytes(32).toString("hex");
      visitors.set(pass, { userId, sessionVersion: member.sessionVersion, connections: new Set() });
      return pass;
    },
    recognise(pass, connection) {
      const connections = visitors.get(pass)?.connections;
      if (connections && !connections.has(connection))
        connections.add(connection.once("close", () => connections.delete(connection)));
      return connections !== undefined;
    },
    async review() {
      const known = [...visitors];
      const members = await membersAmong(known.map(([, { userId }]) => userId));
      for (const [pass, { userId, sessionVersion }] of known) {
        if (!members.some((member) => member.id === userId && member.sessionVersion === sessionVersion)) showOut(pass);
      }
    },
    showAllOut: () => [...visitors.keys()].forEach(showOut),
  };
}
