import { fromSplit } from "@/lib/core/parts/from-split";
import { PlayedRun } from "./played-run";

export const aSplit = (titles, grouped = false) => {
  const parts = titles.map((title, index) => ({ id: `P${index + 1}`, title, text: `## ${title}\n` }));
  return { context: "", parts, sectionsToGroup: grouped ? parts : null };
};

/** Each of `needs` is one part's `depends_on`. */
export const aDecomposition = (...needs) => ({
  answer: {
    parts: needs.map((depends_on, index) => ({ title: `Piece ${index + 1}`, brief: "Build it.", depends_on })),
  },
});

/** Plays a parent and its children, and the engine that carries their letters. */
export class PlayedFamily {
  /** By id, in the order in which they began. */
  children = new Map();
  births = [];
  letters = [];
  /** Whether a letter waits for `deliver`, as it does after a crash. */
  slowPost = false;

  /** `child` gives the options of each part's run. */
  constructor({ split, child = () => ({}), ...options } = {}) {
    Object.assign(this, { child, options });
    const fields = split ? { manifest: fromSplit(split).manifest } : {};
    this.parent = this.joined(new PlayedRun({ ...options, fields }));
    this.deliverAll();
  }

  static decomposed(needs, options = {}) {
    const family = new PlayedFamily(options);
    family.parent.finish("baseline").finish("triage", { complexity: "complex", reasoning: "Several features." });
    family.parent.finish("decompose", aDecomposition(...needs));
    return family;
  }

  joined(played) {
    let posted = 0;
    const collect = () => {
      this.letters.push(...played.orders.slice(posted).filter(({ type }) => type === "letter.send"));
      posted = played.orders.length;
    };
    const apply = played.apply.bind(played);
    played.apply = (input) => {
      apply(input);
      collect();
      if (!this.slowPost) this.deliverAll();
      return played;
    };
    collect();
    return played;
  }

  /** The oldest letter to `to`. */
  deliver(to = this.letters[0].to) {
    const index = this.letters.findIndex((order) => order.to === to);
    const [{ letter }] = this.letters.splice(index, 1);
    if (letter.type !== "parent.begin") return (this.children.get(to) ?? this.parent).apply({ type: "letter", letter });

    const { run } = letter.birth;
    const played = new PlayedRun({ settings: this.parent.state.settings, ...this.child(run.parent.part), fields: run });
    // Its commits are told apart by their serial numbers.
    played.serial = 10_000 * this.births.push(letter.birth);
    this.children.set(to, this.joined(played));
  }

  deliverAll() {
    while (this.letters.length > 0) this.deliver();
  }

  get parts() {
    return this.parent.run.manifest.parts;
  }

  get statuses() {
    return this.parts.map(({ status }) => status);
  }

  /** The part's latest run. */
  part(number) {
    return this.children.get(this.parts[number - 1].runId);
  }

  /** Lets the part's work reach its merge, and then leaves it stuck. */
  getStuck(number) {
    return this.part(number).until("propose").interrupt("propose", { type: "unreadable", detail: "No JSON." });
  }

  /** Lets everything go well until nothing is at work. */
  untilRest() {
    for (;;) {
      const busy = [this.parent, ...this.children.values()].find(({ live }) => live.length > 0);
      if (!busy) return this;
      busy.finish(busy.live[0], busy.live[0].kind === "join" ? this.fits() : undefined);
    }
  }

  /** A join's result. */
  fits(verdicts = {}) {
    const phase = this.parent.phase("join");
    const spec = { ...phase.spec, commit: `joined-${++this.parent.serial}` };
    return this.parent.checked({ ...phase, spec }, verdicts);
  }
}
