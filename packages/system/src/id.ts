import { randomBytes } from "node:crypto";

/** Random from its first character, so that a short prefix names a run. */
export const newId = (): string => randomBytes(6).toString("hex");
