interface ServerCommand {
  /** Its name and arguments, as commander writes them. */
  usage: string;
  summary: string;
  /** In scripts/commands. `files` in package.json lists its bundle. */
  file: string;
}

/** What `proofline` does on the machine that Proofline runs on. Their settings come from the environment. */
export const SERVER_COMMANDS: ServerCommand[] = [
  { usage: "serve", summary: "run all of Proofline here, and set up what is missing", file: "start" },
  { usage: "doctor", summary: "check that this machine can serve, and say what to mend", file: "doctor" },
  { usage: "web", summary: "run one web process, against shared servers", file: "web" },
  { usage: "worker", summary: "run one worker, against shared servers", file: "worker" },
  { usage: "backup <folder>", summary: "copy the database and the repositories to a folder", file: "backup" },
  { usage: "restore <folder>", summary: "bring a backup back", file: "restore" },
  { usage: "rotate <secret>", summary: "replace one of the server's secrets", file: "rotate" },
  { usage: "secrets", summary: "print fresh secrets for web and worker processes", file: "secrets" },
];
