import * as Effect from "effect/Effect";
import { EXIT } from "../exit.ts";
import type { Handler } from "./handler.ts";

export const setup: Handler = ({ subagent }) => Effect.as(subagent.setup({}), EXIT.ok);
