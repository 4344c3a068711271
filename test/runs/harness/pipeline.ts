import { answer } from "@/lib/scripted-model/steps";

export const ends = (output, fields = {}) => answer({ status: "done", summary: "Did my part.", output, ...fields });

/** A script for the agent role `pipeline`, from one for each instance, which is also told how many launches it has had. */
export function byInstance(scripts) {
  const launches = {};
  return (session) => {
    const name = instanceOf(session);
    launches[name] = (launches[name] ?? -1) + 1;
    return scripts[name]({ ...session, nth: launches[name] });
  };
}

export const instanceOf = ({ prompt }) => /You are "([^"]+)" in a pipeline/.exec(prompt)[1];
