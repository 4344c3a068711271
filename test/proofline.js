#!/usr/bin/env node
// As scripts/proofline.js, without bringing the checkout's packages up to date: a test's home has no npm settings.
import { main } from "../dist/commands/proofline.js";

await main(process.argv.slice(2));
