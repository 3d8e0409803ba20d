import type { IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { attempt } from "@pi-cli-subagent/system";
import type * as Schema from "effect/Schema";
import { object } from "./wire.ts";

/** The JSON object that was sent, or an empty one. */
export const readBody = async (request: IncomingMessage): Promise<Schema.JsonObject> => {
  const bytes = await decompress(await buffer(request), request.headers["content-encoding"]);
  return object(attempt(() => JSON.parse(new TextDecoder().decode(bytes))));
};

const decompress = async (bytes: Buffer, encoding: string | undefined): Promise<Uint8Array> => {
  // Node 20 has no zstd of its own.
  if (encoding === "zstd") return (await import("fzstd")).decompress(bytes);
  return encoding === "gzip" ? gunzipSync(bytes) : bytes;
};
