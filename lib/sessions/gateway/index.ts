export { startGateway } from "./gateway";
export type { Clock, Gateway, Meter } from "./types";
