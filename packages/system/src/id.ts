import { createHash, randomBytes } from "node:crypto";

/** Random from its first character, so that a short prefix names a run. */
export const newId = (): string => randomBytes(6).toString("hex");

/** The start of a text's SHA-256, in hexadecimal. Stored names and ids are made of it, so it must never change. */
export const shortHash = (text: string, length = 16): string =>
  createHash("sha256").update(text).digest("hex").slice(0, length);
