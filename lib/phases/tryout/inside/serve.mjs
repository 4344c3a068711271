// Runs inside a sandbox: starts the app, says at which port it answers, and stays for as long as it does.
import { setTimeout as sleep } from "node:timers/promises";
import { listeningPorts, startApp } from "./find-app.mjs";

const [command = "", seconds] = process.argv.slice(2);

const { reply, hasEnded } = await startApp(command, Number(seconds));
if (reply) {
  const port = Number(new URL(reply.url).port || 80);
  console.log(`\n[The app answers on port ${port}.]`);
  // A command may end and leave its server behind, and a server may close its port for a moment to restart.
  while (!hasEnded() || listeningPorts().includes(port)) await sleep(1000);
}
// The sandbox ends with this process, and the app with it.
process.exit(0);
