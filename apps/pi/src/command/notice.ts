import type { Host } from "../host.ts";
import { NOTICE } from "../names.ts";
import { notify } from "../notify.ts";
import { PLAIN } from "../view/lines.ts";
import { drawNotice, type Notice } from "../view/notice.ts";

const PLAIN_WIDTH = 120;

/** Shows a command's output to the user. The model never sees it. */
export const showNotice = ({ pi, ctx }: Host, notice: Notice): void => {
  if (ctx.mode === "tui") pi.appendEntry(NOTICE, notice);
  else notify(ctx, drawNotice(notice, { theme: PLAIN, width: PLAIN_WIDTH, expanded: true }, 0).join("\n"), "info");
};
