import { AppError } from "@/lib/contracts/errors";

/** Another host did not answer, or could not. Unlike a refusal, this may pass without anybody here doing anything. */
export class Outage extends AppError {
  constructor(message: string) {
    super("invalid", message);
  }
}
