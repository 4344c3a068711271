// The smallest request that each vendor's CLI could send.

export const VENDORS = ["anthropic", "openai", "google"];
export const MODEL = "some-model";

const REQUESTS = {
  anthropic: (key) => ({
    path: "/v1/messages?beta=true",
    headers: { "x-api-key": key, "anthropic-version": "2023-06-01" },
    body: {
      model: MODEL,
      max_tokens: 1000,
      stream: true,
      messages: [{ role: "user", content: "Hello" }],
      tools: [{ name: "Bash", input_schema: { type: "object" } }],
    },
  }),
  openai: (key) => ({
    path: "/v1/responses",
    headers: { authorization: `Bearer ${key}` },
    body: {
      model: MODEL,
      stream: true,
      input: [{ role: "user", content: "Hello" }],
      tools: [{ type: "function", name: "exec_command" }],
    },
  }),
  google: (key) => ({
    path: `/v1beta/models/${MODEL}:streamGenerateContent?alt=sse`,
    headers: { "x-goog-api-key": key },
    body: {
      contents: [{ role: "user", parts: [{ text: "Hello" }] }],
      tools: [{ functionDeclarations: [{ name: "run_shell_command" }] }],
    },
  }),
};

/** `change.headers` and `change.body` are laid over the usual ones; a body given as text replaces it. */
export function modelRequest(vendor, key, change = {}) {
  const { path, headers, body } = REQUESTS[vendor](key);
  return {
    method: "POST",
    path,
    ...change,
    headers: { ...headers, ...change.headers },
    body: typeof change.body === "string" ? change.body : JSON.stringify({ ...body, ...change.body }),
  };
}
