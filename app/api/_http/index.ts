export { attachment } from "./attachment";
export { authenticate } from "./authenticate";
export { readJson, readQuery } from "./input";
export { noContent, route } from "./route";
