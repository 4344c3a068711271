import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import type { AgentRole } from "@/lib/contracts/words";
import { isObject, parseJson } from "@/lib/core/models/wire-json";
import { newId } from "@/lib/platform/ids";
import { sendJson, takeStep } from "./respond";
import { Sessions, type Script, type ScriptedSession } from "./sessions";
import { refuse, type Step } from "./steps";
import { anthropic } from "./wires/anthropic";
import { google } from "./wires/google";
import { openai } from "./wires/openai";
import type { Asked, Wire } from "./wires/wire";

const WIRES = [anthropic, openai, google];
const TOKEN_COUNTING = /(\/count_tokens|\/input_tokens|:countTokens)$/;

export interface ScriptedModel {
  /** The base URL, for all three vendors. */
  url: string;
  /** The only key that it accepts. */
  key: string;
  /** Oldest first. */
  sessions(role: AgentRole, task?: string): ScriptedSession[];
  /** Requests that a real provider would have refused, or that the script had no step for. */
  problems: string[];
  stop(): Promise<void>;
}

/** A model provider on loopback that follows a script and remembers what it was asked. */
export async function startScriptedModel(script: Script): Promise<ScriptedModel> {
  const key = newId("key");
  const sessions = new Sessions(script);
  const problems: string[] = [];

  function objectTo(message: string): Step {
    problems.push(message);
    return refuse(400, {}, { message });
  }

  function stepFor(request: IncomingMessage, wire: Wire, asked: Asked): Step {
    if (asked.key !== key) return refuse(wire.wrongKey.status, {}, wire.wrongKey);
    const objection = wire.objection(request, asked);
    if (objection) return objectTo(objection);
    try {
      return sessions.nextStep(request.headers, wire.vendor, asked);
    } catch (error) {
      return objectTo(String(error));
    }
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname } = new URL(request.url ?? "", "http://model");
    if (TOKEN_COUNTING.test(pathname)) return sendJson(response, 200, { input_tokens: 100, totalTokens: 100 });
    const wire = WIRES.find(({ route }) => route.test(pathname));
    if (!wire) {
      problems.push(`There is no route ${pathname}.`);
      return sendJson(response, 404, { error: { message: "There is no such route." } });
    }
    const body = parseJson(await readText(request));
    const asked = wire.read(request, isObject(body) ? body : {});
    await takeStep(response, stepFor(request, wire, asked), wire, asked);
  }

  const server = createServer((request, response) => void serve(request, response).catch(() => response.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    key,
    sessions: (role, task) => sessions.of(role, task),
    problems,
    stop: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
