#!/usr/bin/env node
import { loadCommand, runCommand } from "./support/commands.js";

const { main } = await loadCommand("proofline");
await main(process.argv.slice(2), runCommand);
