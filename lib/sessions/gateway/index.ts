export { startGateway } from "./gateway";
export type { Authorisation, Gateway, GatewayOptions, GatewayProvider, GatewayRefusal, Meter } from "./types";
