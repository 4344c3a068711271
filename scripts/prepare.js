// npm runs this before it packs, which is also how it installs from a git URL.
import { realpathSync } from "node:fs";
import { sep } from "node:path";
import { runCommand } from "./support/commands.js";
import { ROOT } from "./support/installation.js";

const { npm_command: command, INIT_CWD: calledFrom = ROOT } = process.env;

// It also runs it after a plain `npm install` in a checkout, which needs no build.
const isWithin = `${realpathSync(calledFrom)}${sep}`.startsWith(`${ROOT}${sep}`);
if (command === "pack" || command === "publish" || !isWithin) await runCommand("package", []);
