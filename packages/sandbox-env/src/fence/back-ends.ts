import { bubblewrap } from "./bubblewrap/index.ts";
import type { FenceBackEnd } from "./fence.ts";

/** A run takes the first that has the capabilities it needs, and passes the probes. */
export const BACK_ENDS: ReadonlyArray<FenceBackEnd> = [bubblewrap];
