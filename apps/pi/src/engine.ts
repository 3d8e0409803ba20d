// Everything that `main.ts` loads only when it is needed.
export type { Details } from "./call.ts";
export { openSession, type Session } from "./session.ts";
export { drawCall } from "./view/call.ts";
export { drawNotice, type Notice } from "./view/notice.ts";
export { drawAnswer, drawResult } from "./view/result.ts";
