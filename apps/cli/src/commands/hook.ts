import * as Effect from "effect/Effect";
import { EXIT } from "../exit.ts";
import type { Handler } from "./handler.ts";

export const hook: Handler = ({ subagent }) => Effect.as(subagent.hook({}), EXIT.ok);
