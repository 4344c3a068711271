import type { QueryResultRow } from "pg";
import { Prisma } from "./generated/client";
import { noteOutage } from "./outage";
import { connectionPool } from "./transactions";
import { statementName } from "./statement-name";

/**
 * Like `inOrganisation`, for statements that need not see each other's answers: the whole transaction leaves in one
 * write, where Prisma would wait for each answer in turn. Returns the rows of the last statement.
 */
export async function inOneTrip<Row extends QueryResultRow>(
  orgId: string,
  ...statements: Prisma.Sql[]
): Promise<Row[]> {
  const connection = await connectionPool()
    .connect()
    .catch((error: unknown) => {
      noteOutage();
      throw error;
    });
  const { stream } = connection.connection;
  const send = ({ text, values }: Prisma.Sql) => connection.query<Row>({ name: statementName(text), text, values });
  connection.on("error", noteOutage);

  stream.cork();
  const scope = Prisma.sql`SELECT set_config('app.org', ${orgId}, true)`;
  // After a statement has failed, Postgres refuses the rest and takes the COMMIT for a ROLLBACK.
  const sent = [Prisma.sql`BEGIN`, scope, ...statements, Prisma.sql`COMMIT`].map(send);
  stream.uncork();

  await Promise.allSettled(sent);
  connection.off("error", noteOutage).release();
  return (await Promise.all(sent)).at(-2)?.rows ?? [];
}
