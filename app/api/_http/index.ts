export { attachment } from "./attachment";
export { authenticate } from "./authenticate";
export { atMost, readJson, readQuery } from "./input";
export { noContent, route } from "./route";
export { serve } from "./serve";
