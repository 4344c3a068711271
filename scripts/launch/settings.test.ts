import { expect, test } from "vitest";
import { inheritedEnvironment } from "../support/inherited";
import { readSettings } from "./settings";

test("with nothing set, or set to nothing, Proofline listens on loopback and runs its own servers", () => {
  expect(readSettings({ PORT: "", DATABASE_URL: "" })).toMatchObject({
    host: "127.0.0.1",
    port: 3000,
    url: "http://127.0.0.1:3000",
    databaseUrl: undefined,
    redisUrl: undefined,
  });
});

test.each([
  [{ PROOFLINE_HOST: "0.0.0.0", PORT: "8080" }, "http://127.0.0.1:8080"],
  [{ PROOFLINE_HOST: "::1" }, "http://[::1]:3000"],
  [{ PROOFLINE_URL: "https://Proofline.example.com/" }, "https://proofline.example.com"],
])("the public address of %j is %s", (environment, url) => {
  expect(readSettings(environment).url).toBe(url);
});

test.each([
  ["PORT", "0"],
  ["PORT", "70000"],
  ["PORT", "30.5"],
  ["PROOFLINE_HOST", "http://localhost"],
  ["PROOFLINE_URL", "proofline.example.com"],
  ["PROOFLINE_URL", "localhost:3000"],
  ["PROOFLINE_URL", "https://example.com/proofline"],
  ["DATABASE_URL", "mysql://root:hunter2@localhost/app"],
  ["REDIS_URL", "localhost:6379"],
  ["PROOFLINE_PRIVATE_HOSTS", "10.0.0.0/8"],
  ["PROOFLINE_WORKER_SESSIONS", "0"],
  ["PROOFLINE_ORGANISATION_SESSIONS", "many"],
  ["PROOFLINE_LOG_LEVEL", "loud"],
  ["SMTP_URL", "imap://mail:hunter2@example.com"],
  ["PROOFLINE_MAIL_FROM", "Proofline"],
  ["PROOFLINE_SIGN_UP", "closed"],
  ["PROOFLINE_OIDC_ISSUER", "id.example.com"],
])("%s=%s is refused in one line that names the setting", (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name} must (?!.*hunter2).*\\.$`));
});

test("settings that work only together reach the app together, and half of them is refused", () => {
  const mail = { SMTP_URL: "smtp://127.0.0.1:2525", PROOFLINE_MAIL_FROM: "Proofline <proofline@example.com>" };

  expect(readSettings(mail).tuning).toMatchObject(mail);
  expect(() => readSettings({ SMTP_URL: mail.SMTP_URL })).toThrow("PROOFLINE_MAIL_FROM must be set too");
});

test("the app inherits proxy, certificate and registry settings, and no key or model address", () => {
  const passed = { https_proxy: "a", NO_PROXY: "b", SSL_CERT_FILE: "c", npm_config_registry: "d", PIP_INDEX_URL: "e" };
  const withheld = { ANTHROPIC_API_KEY: "f", OPENAI_BASE_URL: "g", GEMINI_API_KEY: "h", GITHUB_TOKEN: "i" };

  expect(inheritedEnvironment({ ...passed, ...withheld })).toEqual({ ...passed, NEXT_TELEMETRY_DISABLED: "1" });
});
