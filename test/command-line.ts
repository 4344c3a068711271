// The real `proofline` program, run by a person whose home is a new folder.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import { shellQuote } from "@/lib/core/text";
import { aFolder } from "./setup/launcher";

const IDENTITY = "[user]\nname = Tester\nemail = tester@example.com\n";

export function aShell(variables = {}, program = resolve("test/proofline.js")) {
  const home = aFolder();
  const cwd = join(home, "arithmetic");
  mkdirSync(cwd);
  // A helper that would keep any password that git was told of.
  writeFileSync(join(home, ".gitconfig"), `${IDENTITY}[credential]\nhelper = store\n`);
  const env = { PATH: process.env.PATH, HOME: home, ...variables };
  const options = { cwd, env, extendEnv: false, reject: false };

  function start(command, args, more) {
    const running = execa(command, args, { ...options, ...more });
    onTestFinished(() => void running.kill());
    let shown = "";
    running.stdout.on("data", (chunk) => (shown += chunk));
    return Object.assign(running, {
      shows: (text) => expect.poll(() => shown, { timeout: 300_000 }).toContain(text),
    });
  }

  async function git(...args) {
    return (await execa("git", args, { ...options, reject: true })).stdout;
  }

  function write(files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), content);
    }
  }

  return {
    home,
    cwd,
    env,
    git,
    write,
    proofline: (...args) => start(program, args, { input: "" }),
    piping: (input, ...args) => start(program, args, { input }),
    /** On a pseudo-terminal, whose keyboard is `stdin`. */
    atTerminal: (...args) =>
      start(
        "script",
        [
          "--quiet",
          "--return",
          "--command",
          `stty cols 120 rows 40; exec ${[program, ...args].map(shellQuote).join(" ")}`,
          "/dev/null",
        ],
        {
          env: { ...env, TERM: "xterm-256color" },
        },
      ),
    async commit(files) {
      await git("init", "--quiet", "--initial-branch=main");
      write(files);
      await git("add", ...Object.keys(files));
      await git("commit", "--quiet", "--message=Work");
      return git("rev-parse", "HEAD");
    },
  };
}

export const jsonLines = (output) => output.split("\n").map((line) => JSON.parse(line));
