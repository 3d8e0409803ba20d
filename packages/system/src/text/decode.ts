import { attempt } from "../attempt.ts";

/** The text of a file as editors save it: UTF-8, or UTF-16 with its mark. `undefined` for anything else. */
export const decodeText = (bytes: Uint8Array): string | undefined => {
  const [first, second] = bytes;
  const encoding =
    first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
  const text = attempt(() => new TextDecoder(encoding, { fatal: true }).decode(bytes));
  return text?.includes("\0") ? undefined : text;
};
