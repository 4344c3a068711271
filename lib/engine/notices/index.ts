export { queueNotice } from "./queue";
