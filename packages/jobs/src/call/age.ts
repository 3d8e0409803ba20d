import { InvalidRequest } from "@pi-cli-subagent/core";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import { DURATION_FORM, parseDuration } from "./duration.ts";

/** The time that lies `age` back, such as "7d". For "off" it is zero, which is before every record. */
export const timeAgo = Effect.fnUntraced(function* (age: string): Effect.fn.Return<number, InvalidRequest> {
  const ms = parseDuration(age);
  if (ms === undefined) {
    const message = `${JSON.stringify(age)} is not an age.`;
    return yield* new InvalidRequest({ message, hint: `Give ${DURATION_FORM}.` });
  }
  return ms === null ? 0 : Math.max(0, (yield* Clock.currentTimeMillis) - ms);
});
