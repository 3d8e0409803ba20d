/** What the user types in Pi, in place of the `subagent` CLI, which `pi install` does not put on the PATH. */
export const PROGRAM = "/subagent";

// The rest are stored in the user's session files, so they never change.

/** A message that brings runs' answers into the conversation. */
export const ANSWER = "subagent";
/** A message that tells the model what the user did with a change. */
export const NEWS = "subagent-news";
/** An entry that says which runs this session started, or has had the answers of. */
export const LEDGER = "subagent-runs";
/** An entry that shows a command's output to the user alone. */
export const NOTICE = "subagent-notice";
/** The kind of our usage entries. */
export const USAGE = "subagent";
