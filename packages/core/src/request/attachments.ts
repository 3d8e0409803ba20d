import { decodeText } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Image } from "../adapter/adapter.ts";
import { InvalidRequest } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";
import type { Document } from "../model/request.ts";
import { type Policy, Sandbox } from "../model/sandbox.ts";

export interface Attachments {
  readonly documents: ReadonlyArray<Document>;
  readonly images: ReadonlyArray<Image>;
}

export const readAttachments = Effect.fnUntraced(function* (
  policy: Policy,
  attach: ReadonlyArray<string | Document>,
): Effect.fn.Return<Attachments, InvalidRequest, Sandbox> {
  const sandbox = yield* Sandbox;
  const documents: Document[] = [];
  const images: Image[] = [];
  for (const item of attach) {
    if (typeof item !== "string") {
      documents.push(item);
      continue;
    }
    const bytes = yield* sandbox.read(policy, item, LIMITS.attachmentBytes);
    const mediaType = imageType(bytes);
    if (mediaType) {
      images.push({ name: item, mediaType, bytes });
      continue;
    }
    const text = decodeText(bytes);
    if (text === undefined) {
      return yield* new InvalidRequest({
        message: `Cannot attach ${item}: it is neither text nor an image.`,
        hint: "Attach UTF-8 text, or a PNG, JPEG, GIF or WebP image.",
      });
    }
    documents.push({ name: item, text });
  }
  return { documents, images };
});

const imageType = (bytes: Uint8Array): Image["mediaType"] | undefined => {
  const start = Buffer.from(bytes.subarray(0, 12)).toString("latin1");
  if (start.startsWith("\x89PNG\r\n")) return "image/png";
  if (start.startsWith("\xff\xd8\xff")) return "image/jpeg";
  if (/^GIF8[79]a/.test(start)) return "image/gif";
  return start.startsWith("RIFF") && start.endsWith("WEBP") ? "image/webp" : undefined;
};
