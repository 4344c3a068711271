export { attachment } from "./attachment";
export { authenticate } from "./authenticate";
export { atMost, readJson } from "./input";
export { route } from "./route";
export { serve } from "./serve";
