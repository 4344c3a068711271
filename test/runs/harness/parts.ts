// A brief in three parts, and a model that builds whichever part it is given.
import { answer, write } from "@/lib/scripted-model/steps";
import { computes, criteria, done, plan, task } from "./fixture";

const OPERATIONS = {
  multiply: { sign: "*", expected: 18 },
  divide: { sign: "/", expected: 2 },
  subtract: { sign: "-", expected: 3 },
};

export const asks = (name) => `Write the function ${name} in src/${name}.js.`;
const code = (name) => ({
  [`src/${name}.js`]: `export const ${name} = (a, b) => a ${OPERATIONS[name].sign} b;\n`,
});

/** A part's own text comes before its context, which may speak of the others. */
export const operationIn = (prompt) => /Write the function (\w+)/.exec(prompt)[1];

export const aSubBrief = (name, depends_on = []) => ({ title: `The ${name} function`, brief: asks(name), depends_on });

/** Every part calls its criterion C1 and its file check.mjs, so a mix-up of their /checks would show. */
export const PARTS_MODEL = {
  criteria({ prompt }) {
    const name = operationIn(prompt);
    const { criterion, file } = computes("C1", name, OPERATIONS[name].expected);
    const content = `${file.content}console.log("checked ${name}");\n`;
    return [
      criteria({
        criterion: { ...criterion, command: "node /checks/check.mjs" },
        file: { path: "check.mjs", content },
      }),
    ];
  },
  planner({ prompt }) {
    const name = operationIn(prompt);
    return [plan(task("T1", { title: `Add ${name}`, description: "Add it.", expected_files: [`src/${name}.js`] }))];
  },
  executor: ({ prompt }) => [write(code(operationIn(prompt))), done()],
};

export const COMPLEX = { triage: () => [answer({ complexity: "complex", reasoning: "Several features." })] };
