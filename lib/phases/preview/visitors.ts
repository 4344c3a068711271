import { randomBytes } from "node:crypto";
import type { Duplex } from "node:stream";
import { acrossOrganisations } from "@/lib/platform/database/transactions";

interface Visitor {
  userId: string;
  sessionVersion: number;
  token: { id: string; readOnly: boolean; expiresAt: Date | null } | undefined;
  connections: Set<Duplex>;
}

/** Those who have been let into one preview. Each is known by a pass, which only this process can recognise. */
export interface Visitors {
  /** The new pass, or null for someone who is no member. */
  admit(userId: string, tokenId?: string): Promise<string | null>;
  /** Whether the pass is good for such a request. If so, the connection is ended when it stops being so. */
  recognise(pass: string, connection: Duplex, onlyReads: boolean): boolean;
  /** Shows out whoever has left the organisation, has had their sign-ins ended, or came by a token that has ended. */
  review(): Promise<void>;
  showAllOut(): void;
}

const hasExpired = (token: Visitor["token"]) => (token?.expiresAt?.getTime() ?? Infinity) <= Date.now();

export function visitorsOf(orgId: string): Visitors {
  const visitors = new Map<string, Visitor>();

  const membersAmong = (ids: string[]) =>
    acrossOrganisations((tx) =>
      tx.user.findMany({
        where: { id: { in: ids }, members: { some: { orgId } } },
        select: { id: true, sessionVersion: true, tokens: { select: { id: true, readOnly: true, expiresAt: true } } },
      }),
    );

  function showOut(pass: string): void {
    for (const connection of visitors.get(pass)?.connections ?? []) connection.destroy();
    visitors.delete(pass);
  }

  return {
    async admit(userId, tokenId) {
      const [member] = await membersAmong([userId]);
      const token = member?.tokens.find(({ id }) => id === tokenId);
      if (!member || (tokenId && !token)) return null;
      const pass = randomBytes(32).toString("hex");
      visitors.set(pass, { userId, sessionVersion: member.sessionVersion, token, connections: new Set() });
      return pass;
    },
    recognise(pass, connection, onlyReads) {
      const visitor = visitors.get(pass);
      if (!visitor || hasExpired(visitor.token) || (visitor.token?.readOnly && !onlyReads)) return false;
      const { connections } = visitor;
      if (!connections.has(connection)) connections.add(connection.once("close", () => connections.delete(connection)));
      return true;
    },
    async review() {
      const known = [...visitors];
      const members = await membersAmong(known.map(([, { userId }]) => userId));
      for (const [pass, visitor] of known) {
        const member = members.find(
          ({ id, sessionVersion }) => id === visitor.userId && sessionVersion === visitor.sessionVersion,
        );
        const token = member?.tokens.find(({ id }) => id === visitor.token?.id);
        if (!member || (visitor.token && !token) || hasExpired(token)) showOut(pass);
      }
    },
    showAllOut: () => [...visitors.keys()].forEach(showOut),
  };
}
