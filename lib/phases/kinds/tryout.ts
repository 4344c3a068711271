import { finished, type PhaseRunner } from "../work";

export const tryout: PhaseRunner<"tryout"> = () => Promise.resolve(finished({ checks: [], tester: null }));
