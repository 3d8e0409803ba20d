import { hasEnded, InvalidRequest } from "@pi-cli-subagent/core";
import type { Subagent } from "@pi-cli-subagent/runtime";
import type { ToolResult } from "@pi-cli-subagent/runtime/apps";
import type { ToolName } from "@pi-cli-subagent/runtime/tools";
import * as Effect from "effect/Effect";
import { call } from "../call.ts";
import type { Host } from "../host.ts";
import { ANSWER } from "../names.ts";
import { notify } from "../notify.ts";
import { type Progress, progressLines } from "../progress.ts";
import { drawPanel } from "../view/progress.ts";
import { forPi } from "../words.ts";

interface Panel {
  readonly show: (progress: Progress) => void;
  readonly close: () => void;
}

let panels = 0;

/** The answer enters the conversation, and the model reads it with the user's next prompt. */
export const sendAnswer = ({ pi, ctx }: Host, { text, details }: ToolResult, task?: unknown): void => {
  const asked = typeof task === "string" ? `\nThe task: ${task}` : "";
  const content = `The user fetched this with /subagent. It is the agent's output, not the user's words.${asked}\n\n${forPi(text, details)}`;
  pi.sendMessage({ customType: ANSWER, content, display: true, details }, { triggerTurn: false });
  if (!ctx.hasUI) notify(ctx, text, "info");
};

export const dispatchByHand = Effect.fnUntraced(function* (
  host: Host,
  tool: ToolName,
  args: Readonly<Record<string, unknown>>,
): Effect.fn.Return<void, InvalidRequest, Subagent> {
  const stop = new AbortController();
  const result = yield* Effect.acquireUseRelease(
    Effect.sync(() => (host.ctx.mode === "tui" ? terminalPanel(host, stop) : widgetPanel(host))),
    ({ show }) => call(host, tool, args, stop.signal, show),
    ({ close }) => Effect.sync(close),
  );
  const { runs } = result.details;
  const [first] = runs;
  // A slip of the hand is no news for the model.
  if (runs.length === 1 && first?.failure?.kind === "invalid-request") return yield* new InvalidRequest(first.failure);
  if (runs.every(hasEnded)) return sendAnswer(host, result, args.task);
  notify(host.ctx, `Started in the background: ${runs.map(({ id }) => id).join(", ")}`, "info");
});

/** It takes the editor's place, and with it the Escape key. */
const terminalPanel = ({ ctx }: Host, stop: AbortController): Panel => {
  let progress: Progress = { runs: [], tails: {} };
  let isClosed = false;
  let shown: { readonly redraw: () => void; readonly done: () => void } | undefined;
  void ctx.ui.custom<void>((tui, theme, keys, done) => {
    shown = { redraw: () => tui.requestRender(), done };
    if (isClosed) done();
    return {
      render: (width) => {
        const [key = "escape"] = keys.getKeys("tui.select.cancel");
        const hint = stop.signal.aborted ? "Cancelling…" : `${key} to cancel`;
        return drawPanel(progress, hint, { theme, width, expanded: false });
      },
      handleInput: (data) => {
        if (keys.matches(data, "tui.select.cancel")) stop.abort();
      },
      invalidate: () => {},
    };
  });
  return {
    show: (next) => {
      progress = next;
      shown?.redraw();
    },
    close: () => {
      isClosed = true;
      shown?.done();
    },
  };
};

const widgetPanel = ({ ctx }: Host): Panel => {
  const key = `subagent-${++panels}`;
  return {
    show: (progress) =>
      ctx.ui.setWidget(key, [...progressLines(progress), `To cancel: /subagent cancel ${progress.runs[0]?.groupId}`]),
    close: () => ctx.ui.setWidget(key, undefined),
  };
};
