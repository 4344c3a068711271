import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { explain } from "@/app/api/_http/route";
import type { Caller } from "./tool";
import { INSTRUCTIONS, TOOLS } from "./tools";

/** Each request gets a server of its own, so any web process can answer it. */
export async function answerMcp(request: Request, message: unknown, caller: Caller): Promise<Response> {
  const server = new McpServer({ name: "proofline", title: "Proofline", version: "1" }, { instructions: INSTRUCTIONS });
  for (const [name, tool] of Object.entries(TOOLS)) {
    const { title, description, input, readOnly } = tool;
    const annotations = { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false };
    server.registerTool(name, { title, description, inputSchema: input, annotations }, (given) =>
      tool.use(caller, given).then(resultOf, (error: unknown) => ({
        ...resultOf(explain(error, request).message),
        isError: true,
      })),
    );
  }

  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    return await transport.handleRequest(request, { parsedBody: message });
  } finally {
    await server.close();
  }
}

function resultOf(answer: string | object): CallToolResult {
  return { content: [{ type: "text", text: typeof answer === "string" ? answer : JSON.stringify(answer) }] };
}
