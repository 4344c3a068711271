import { RateLimiterMemory, RateLimiterRedis, type RateLimiterRes } from "rate-limiter-flexible";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { counted } from "@/lib/core/text";
import { redis } from "./redis";
import { singleton } from "./singleton";

class RateLimitError extends AppError {
  readonly retryAfterSeconds: number;

  constructor(refusal: string, retryAfterSeconds: number) {
    const wait =
      retryAfterSeconds < 60
        ? counted(retryAfterSeconds, "second")
        : counted(Math.ceil(retryAfterSeconds / 60), "minute");
    super("rate_limited", `${refusal} Try again in ${wait}.`);
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

export function isRateLimitError(error: unknown): error is RateLimitError {
  return isAppError(error) && "retryAfterSeconds" in error;
}

interface Allowance {
  name: string;
  /** A function, where it comes from a setting. */
  attempts: number | (() => number);
  perSeconds: number;
  /** A sentence for whoever is past it. */
  refusal: string | ((attempts: number) => string);
}

interface RateLimit {
  /** Counts one attempt, and throws once there have been too many. */
  take(key: string): Promise<void>;
  giveBack(key: string): Promise<void>;
}

/** Counted in Redis, for all web processes together. While Redis is down, each process counts by itself. */
export function rateLimit({ name, attempts, perSeconds, refusal }: Allowance): RateLimit {
  const allowed = () => (typeof attempts === "number" ? attempts : attempts());
  const limiter = singleton(`rate-limit.${name}`, () => {
    const options = { keyPrefix: `rate-limit:${name}`, points: allowed(), duration: perSeconds };
    return new RateLimiterRedis({
      ...options,
      storeClient: redis(),
      rejectIfRedisNotReady: true,
      insuranceLimiter: new RateLimiterMemory(options),
    });
  });

  return {
    async take(key) {
      try {
        await limiter().consume(key);
      } catch (rejection) {
        if (!isRefusal(rejection)) throw rejection;
        const sentence = typeof refusal === "string" ? refusal : refusal(allowed());
        throw new RateLimitError(sentence, Math.max(1, Math.ceil(rejection.msBeforeNext / 1000)));
      }
    },
    async giveBack(key) {
      await limiter().reward(key);
    },
  };
}

/** The limiter rejects with its count, which is not an `Error`. */
function isRefusal(rejection: unknown): rejection is RateLimiterRes {
  return typeof rejection === "object" && rejection !== null && "msBeforeNext" in rejection;
}
