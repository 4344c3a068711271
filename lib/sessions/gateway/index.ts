export { startGateway } from "./gateway";
export type { Authorisation, Clock, Gateway, GatewayOptions, GatewayProvider, GatewayRefusal, Meter } from "./types";
