export { type NewNotice, queueNotice } from "./queue";
