import { Transform } from "node:stream";
import { INVALID_REQUEST, PARSE_ERROR, parseJSONRPCMessage } from "@modelcontextprotocol/server";
import { attempt, parseJson } from "@pi-cli-subagent/system";

/** Room for the longest task in any alphabet, and under the size at which the SDK would close the connection. */
export const MESSAGE_LIMIT: number = 8 * 1024 * 1024;

/** How much is kept of each end of a longer message. Clients write the id before the parameters or after them. */
const EDGE = 256;
const ID = String.raw`"id"\s*:\s*(-?\d+|"[^"\\\p{Cc}]*")`;
const ID_AT_START = new RegExp(String.raw`^\s*\{[^{]*?${ID}`, "u");
const ID_AT_END = new RegExp(String.raw`${ID}[^}]*\}\s*$`, "u");

export interface Refusal {
  readonly jsonrpc: "2.0";
  readonly id?: string | number;
  readonly error: { readonly code: number; readonly message: string };
}

const refusal = (id: unknown, code: number, message: string): Refusal => ({
  jsonrpc: "2.0",
  ...((typeof id === "string" || Number.isSafeInteger(id)) && { id: typeof id === "string" ? id : Number(id) }),
  error: { code, message },
});

/**
 * Lets through only the lines that are JSON-RPC messages, and refuses the others. By itself the SDK leaves the
 * sender of a malformed request waiting, and stops reading after an oversized one.
 */
export const validMessages = (refuse: (error: Refusal) => void): Transform => {
  let parts: Buffer[] = [];
  let size = 0;

  const add = (part: Buffer): void => {
    size += part.length;
    parts.push(part);
    if (size <= MESSAGE_LIMIT) return;
    const kept = Buffer.concat(parts);
    parts = [Buffer.from(kept.subarray(0, EDGE)), Buffer.from(kept.subarray(-EDGE))];
  };

  return new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      for (let start = 0; start < chunk.length; ) {
        const end = chunk.indexOf("\n", start) + 1;
        add(chunk.subarray(start, end || chunk.length));
        if (end === 0) break;
        const line = Buffer.concat(parts);
        const verdict = size > MESSAGE_LIMIT ? tooLarge(line) : checkLine(line.toString("utf8"));
        [parts, size, start] = [[], 0, end];
        if (verdict === "pass") this.push(line);
        else if (verdict !== "ignore") refuse(verdict);
      }
      done();
    },
  });
};

const checkLine = (line: string): Refusal | "pass" | "ignore" => {
  if (line.trim() === "") return "ignore";
  const parsed = parseJson(line);
  if (parsed === undefined) return refusal(undefined, PARSE_ERROR, "A line is not JSON. Send one message a line.");
  if (attempt(() => parseJSONRPCMessage(parsed))) return "pass";
  const message: Record<string, unknown> = Object(parsed);
  // A reply to a malformed response could start an endless exchange.
  if ("result" in message || "error" in message) return "ignore";
  return refusal(message.id, INVALID_REQUEST, "A line is not a JSON-RPC 2.0 message. Send one message a line.");
};

const tooLarge = (edges: Buffer): Refusal => {
  const found = ID_AT_START.exec(edges.toString("utf8", 0, EDGE)) ?? ID_AT_END.exec(edges.toString("utf8", EDGE));
  return refusal(
    parseJson(found?.[1]),
    INVALID_REQUEST,
    `A message is over ${MESSAGE_LIMIT / 1024 / 1024} MiB. Put long text in a file, and attach that.`,
  );
};
