import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { join } from "node:path";
import { MAX_SIGNAL_LENGTH, type SignalName, signalNameSchema } from "@/lib/contracts/crew";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { log } from "@/lib/platform/log";
import { type Launch, OUR_PROGRAMS } from "@/lib/sessions/session";

const PROGRAM = "proofline-signal";
/** The program has the same number. */
const PORT = 4143;
const MAX_SIGNALS = 200;
const MAX_CONNECTIONS = 16;

const USAGE = `Usage: ${PROGRAM} ${signalNameSchema.options.join("|")} "one sentence"`;
const TOO_LONG = `A signal may have at most ${MAX_SIGNAL_LENGTH} characters.`;

interface SignalLine {
  /** What puts the command into a launch. */
  launch: Pick<Launch, "mounts" | "forwards">;
  close(): void;
}

/** Answers the command until it is closed. The command returns once `take` has resolved. */
export async function openSignalLine(
  socket: string,
  take: (name: SignalName, text: string) => Promise<void>,
): Promise<SignalLine> {
  const connections = new Set<Socket>();
  let taken = 0;

  async function serve(connection: Socket): Promise<void> {
    const [word, text = ""] = await readFields(connection);
    const name = signalNameSchema.safeParse(word).data;
    if (!name) throw new AppError("invalid", USAGE);
    if (text.length > MAX_SIGNAL_LENGTH) throw new AppError("too_large", TOO_LONG);
    if (name === "blocker" && !text.trim()) throw new AppError("invalid", `Say what blocks you. ${USAGE}`);
    // One more `complete` than the limit, so that a talkative agent can still finish.
    if (taken >= MAX_SIGNALS + (name === "complete" ? 1 : 0))
      throw new AppError("rate_limited", `A session may send ${MAX_SIGNALS} signals, and then only "complete".`);
    taken += 1;
    await take(name, text.trim());
  }

  const server = createServer((connection) => {
    connections.add(connection);
    connection.on("error", () => connection.destroy()).on("close", () => connections.delete(connection));
    void serve(connection)
      .then(() => "ok\nThe engine has your signal.\n", refusalOf)
      .then((reply) => connection.resume().end(reply));
  });
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(socket), "listening");

  const source = join(process.cwd(), "lib/phases/crew/inside", PROGRAM);
  return {
    launch: { mounts: [{ source, target: `${OUR_PROGRAMS}/${PROGRAM}` }], forwards: [{ port: PORT, socket }] },
    close() {
      server.close();
      for (const connection of connections) connection.destroy();
    },
  };
}

/** A name and a text, each ended by NUL. */
async function readFields(connection: Socket): Promise<string[]> {
  let received = "";
  for await (const chunk of connection.setEncoding("utf8").iterator({ destroyOnReturn: false })) {
    received += String(chunk);
    const fields = received.split("\0");
    if (fields.length > 2) return fields;
    if (received.length > MAX_SIGNAL_LENGTH * 2) throw new AppError("too_large", TOO_LONG);
  }
  throw new AppError("invalid", USAGE);
}

function refusalOf(error: unknown): string {
  if (isAppError(error)) return `refused\n${error.message}\n`;
  log.warn({ err: error }, "A signal could not be recorded");
  return "refused\nThe engine could not record that. Send it again.\n";
}
