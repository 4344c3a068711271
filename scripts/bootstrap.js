// What the npm scripts run.
import { runCommand } from "./support/commands.js";

const [name = "start", ...args] = process.argv.slice(2);
await runCommand(name, args, process.env.INIT_CWD);
