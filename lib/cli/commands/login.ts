import { hostname } from "node:os";
import { text } from "node:stream/consumers";
import input from "@inquirer/input";
import password from "@inquirer/password";
import type { Command } from "commander";
import { createApi } from "@/lib/client/api";
import { AppError } from "@/lib/contracts/errors";
import { shorten } from "@/lib/core/text";
import { type Format, jsonOption } from "../arguments";
import { type Logins, readLogins, saveLogins } from "../logins";
import { serverAt, serverUrl } from "../server";
import { printAnswer, tell, warn } from "../terminal/output";

const MAX_HOSTNAME_LENGTH = 60;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** Questions go where the person is, even when the answer is piped. */
const PROMPTS = { output: process.stderr };

type Login = Logins["tokens"][string];

export function addLogin(program: Command): void {
  program
    .command("login")
    .description("log in to a server, and keep its token for later commands")
    .argument("[address]", "the server's, such as https://proofline.example.com")
    .option("--with-token", "read a personal token from standard input, in place of asking for a password")
    .addOption(jsonOption())
    .action(login);
  program
    .command("logout")
    .description("forget a server's token, and revoke it if `login` made it")
    .argument("[address]", "the server's")
    .addOption(jsonOption())
    .action(logout);
}

async function login(address: string | undefined, options: Format & { withToken?: boolean }): Promise<void> {
  const url = serverUrl(address);
  const { protocol, hostname: host } = new URL(url);
  if (protocol === "http:" && !LOOPBACK.test(host)) warn(`${url} is plain HTTP: the network can read what you send.`);

  const given = options.withToken ? await readToken() : await askForPassword(url);
  const account = await serverAt(url, given.token).api.getAccount();
  const { tokens } = readLogins();
  saveLogins({ server: url, tokens: { ...tokens, [url]: given } });
  if (tokens[url]?.token !== given.token) await revoke(url, tokens[url]);
  printAnswer(options, { server: url, account }, [`Logged in to ${url} as ${account.name} (${account.email}).`]);
}

async function readToken(): Promise<Login> {
  const token = process.stdin.isTTY ? await password({ message: "Token" }, PROMPTS) : await text(process.stdin);
  return { token: token.trim() };
}

async function askForPassword(url: string): Promise<Login> {
  const otherWay = `make a token at ${url}/account/tokens and give it to \`proofline login --with-token\``;
  if (!process.stdin.isTTY) throw new AppError("invalid", `With no terminal to ask at, ${otherWay}.`);
  tell(`Logging in to ${url}. If you have no password there, ${otherWay}.`);
  const { id, token } = await createApi({ baseUrl: url }).createToken({
    email: await input({ message: "Email", required: true }, PROMPTS),
    password: await password({ message: "Password" }, PROMPTS),
    name: `proofline on ${shorten(hostname(), MAX_HOSTNAME_LENGTH)}`,
  });
  return { id, token };
}

async function logout(address: string | undefined, options: Format): Promise<void> {
  const url = serverUrl(address);
  const { server, tokens } = readLogins();
  const { [url]: ending, ...others } = tokens;
  saveLogins({ server, tokens: others });
  await revoke(url, ending);
  printAnswer(options, { server: url }, [ending ? `Logged out of ${url}.` : `You were not logged in to ${url}.`]);
}

/** A token that the person made may be in use elsewhere. */
async function revoke(url: string, login?: Login): Promise<void> {
  if (!login?.id) return;
  await serverAt(url, login.token)
    .api.deleteToken(login.id)
    .catch(({ code }: AppError) => {
      if (code !== "unauthenticated") warn(`The old token could not be revoked. Delete it at ${url}/account/tokens.`);
    });
}
