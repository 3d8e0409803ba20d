// These need the review package, which loads only when it is called, to keep a plain run's start short.
import * as Effect from "effect/Effect";
import type * as Dismiss from "./dismiss.ts";

const load = Effect.promise(() => import("./dismiss.ts"));

export const dismiss: typeof Dismiss.dismiss = (...args) => Effect.flatMap(load, (it) => it.dismiss(...args));

export const undoDismissal: typeof Dismiss.undoDismissal = (...args) =>
  Effect.flatMap(load, (it) => it.undoDismissal(...args));

export const listDismissals: typeof Dismiss.listDismissals = (...args) =>
  Effect.flatMap(load, (it) => it.listDismissals(...args));
