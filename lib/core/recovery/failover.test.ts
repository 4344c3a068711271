import { describe, expect, test } from "vitest";
import { providerSays } from "@/test/core/answers";
import { PlayedRun } from "@/test/core/played-run";
import { openBreaker, vendorFails } from "@/test/core/vendor-fails";
import { MAX_HANDOVERS } from "./failover";

const DAY = 86_400_000;
const TWO = ["anthropic", "openai"];
const THREE = [...TWO, "google"];
const BEGUN = { commit: "so far", conversation: { vendor: "anthropic", resumeId: "r", blob: "b", summary: [] } };

const withKeys = (vendors, choices = {}) => new PlayedRun({ vendors: choices, settings: { vendors } });
const vendorOf = (played, name) => played.phase(name).agent.vendor;
const limited = (played, name, ms, snapshot?) =>
  vendorFails(played, name, { cause: "rate_limit", retryAt: played.now + ms, snapshot });

describe("with another vendor left", () => {
  test.each(["rate_limit", "outage", "bad_key", "no_credit"])(
    "%s moves the work with its snapshot, at no attempt",
    (cause) => {
      const played = vendorFails(withKeys(TWO).until("execute"), "execute", { cause, snapshot: BEGUN });

      expect(played.phase("execute")).toMatchObject({ agent: { vendor: "openai" }, snapshot: BEGUN });
      expect(played.history.decisions.at(-1).summary).toBe("Hand the work on T1 from Claude Code to Codex");
      expect([played.until().run.status, played.task("T1").attempts]).toEqual(["verified", 1]);
    },
  );

  test.each(["triage", "gather", "criteria", "plan", "review", "propose"])("the %s phase moves too", (kind) => {
    const played = withKeys(TWO).until(kind);
    const first = vendorOf(played, kind);

    expect(vendorOf(limited(played, kind, DAY), kind)).not.toBe(first);
    expect(played.until().run.status).toBe("verified");
  });

  test("the lead answers the chat from there, even in a paused run", () => {
    const played = withKeys(TWO).until("execute").command("run.pause", { when: "now" }).say("How is it going?");

    expect([vendorOf(limited(played, "lead", DAY), "lead"), played.leadSaid]).toEqual(["openai", []]);
  });

  test("a refused request says nothing of the vendor, and asks an admin", () => {
    const played = vendorFails(withKeys(TWO).until("execute"), "execute", { cause: "refused" });

    expect(played.waitingOn).toEqual(["environment"]);
  });

  test("a breaker that another run opened keeps new phases away, until it closes", () => {
    const played = withKeys(TWO, { executor: "anthropic" }).until("plan");
    openBreaker(played, providerSays("rate_limit", played.now + DAY));

    expect(vendorOf(played.until("execute"), "execute")).toBe("openai");
    played.now += DAY;
    expect(vendorOf(played.until("review"), "review")).toBe("anthropic");
  });

  test("vendors that keep failing in turn do not pass the work around for ever", () => {
    const played = withKeys(TWO).until("execute");
    let failures = 0;
    for (; played.run.status === "running"; failures += 1) {
      played.now += DAY;
      vendorFails(played, "execute", { cause: "outage" });
    }

    expect([failures, played.run.status]).toEqual([MAX_HANDOVERS + 1, "paused"]);
  });
});

describe("the reviewer", () => {
  test("is none of the authors, even when it was the run's choice", () => {
    const played = limited(withKeys(THREE, { reviewer: "openai" }).until("execute"), "execute", 1000, BEGUN);
    limited(played, "execute", 1000);
    played.now += DAY;

    expect([played.until("review").task("T1").authors, vendorOf(played, "review")]).toEqual([TWO, "google"]);
  });

  test("is an author's vendor only when no other is left", () => {
    const played = withKeys(TWO).until("review");

    expect(vendorOf(limited(played, "review", DAY), "review")).toBe("anthropic");
  });

  test("stays free when a later attempt goes back to the vendor that took over", () => {
    const played = limited(withKeys(TWO, { executor: "anthropic" }).until("execute"), "execute", 1000);
    played.now += DAY;

    expect(vendorOf(played.reject().until("execute"), "execute")).toBe("openai");
    expect(vendorOf(played.until("review"), "review")).toBe("anthropic");
  });
});

describe("with every vendor out", () => {
  test("the run waits for the first that will be back, and goes on there", () => {
    const played = limited(limited(withKeys(TWO).until("execute"), "execute", 60_000), "execute", DAY);

    expect(played.run.reason).toMatch(/^Anthropic is limiting requests/);
    expect(vendorOf(played.fireTimer(), "execute")).toBe("anthropic");
  });

  test("an admin is asked only if none will be back by itself", () => {
    const badKey = (played) => vendorFails(played, "execute", { cause: "bad_key" });

    expect(badKey(limited(withKeys(TWO).until("execute"), "execute", 60_000)).run.status).toBe("paused");
    expect(badKey(badKey(withKeys(TWO).until("execute"))).waitingOn).toEqual(["environment"]);
  });

  test("a key that is added during the wait takes the work at once", () => {
    const played = limited(withKeys(["anthropic"]).until("execute"), "execute", DAY);
    played.state.settings.vendors = TWO;

    expect(vendorOf(played.command("organisation.mend", { what: "provider" }), "execute")).toBe("openai");
  });
});
