import { InvalidRequest } from "@pi-cli-subagent/core";

/** The error for a call that is wrong. `hint` says what to do instead. */
export const invalidCall = (message: string, hint: string): InvalidRequest => new InvalidRequest({ message, hint });
