import * as Effect from "effect/Effect";
import type { Context, Target } from "./launch.ts";
export const withoutBatch = (target: Target, _context: Context) =>
  Effect.succeed({ file: target.file, args: target.args });
