import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { printable } from "@pi-cli-subagent/system";

/** Tells the user. In print mode Pi drops notifications and keeps standard output for its model. */
export const notify = (ctx: ExtensionContext, text: string, level: "info" | "warning" | "error"): void => {
  if (ctx.hasUI) ctx.ui.notify(printable(text), level);
  else process.stderr.write(`${printable(text)}\n`);
};
