import type { KeybindingsManager } from "@earendil-works/pi-coding-agent";
import { InvalidRequest } from "@pi-cli-subagent/core";
import { isFinished, type Operations, type ToolResult, tagged } from "@pi-cli-subagent/runtime/apps";
import type { ToolName } from "@pi-cli-subagent/runtime/tools";
import * as Effect from "effect/Effect";
import { runTool } from "../call.ts";
import { component } from "../component.ts";
import type { Host } from "../host.ts";
import { ANSWER } from "../names.ts";
import { notify } from "../notify.ts";
import { type Progress, progressLines } from "../progress.ts";
import { drawPanel } from "../view/progress.ts";

interface Panel {
  readonly show: (progress: Progress) => void;
  readonly close: () => void;
}

interface Tui {
  readonly requestRender: () => void;
  readonly getFocusedComponent?: () => unknown;
}

let panels = 0;

/** The answer enters the conversation, and the model reads it with the user's next prompt. */
export const sendAnswer = ({ pi, ctx }: Host, { text, details }: ToolResult, task?: unknown): void => {
  const asked = typeof task === "string" ? `\nThe task: ${task}` : "";
  const content = `The user fetched this with /subagent. It is the agent's output, not the user's words.${asked}\n\n${text}`;
  pi.sendMessage({ customType: ANSWER, content, display: true, details }, { triggerTurn: false });
  if (!ctx.hasUI) notify(ctx, text, "info");
};

export const dispatchByHand = Effect.fnUntraced(function* (
  host: Host,
  tool: ToolName,
  args: Readonly<Record<string, unknown>>,
): Effect.fn.Return<void, InvalidRequest, Operations> {
  const stop = new AbortController();
  const result = yield* Effect.acquireUseRelease(
    Effect.promise(async () => (host.ctx.mode === "tui" ? terminalPanel(host, stop) : widgetPanel(host))),
    ({ show }) => runTool(host, tool, args, stop.signal, show),
    ({ close }) => Effect.sync(close),
  );
  const { runs } = result.details;
  const [first] = runs;
  // A mistyped command is shown to the user alone.
  if (runs.length === 1 && first?.failure?.kind === "invalid-request") return yield* new InvalidRequest(first.failure);
  if (isFinished(tagged(result.details))) return sendAnswer(host, result, args.task);
  notify(
    host.ctx,
    `Started in the background: ${tool === "dispatch_fix" ? first?.groupId : runs.map(({ id }) => id).join(", ")}`,
    "info",
  );
});

/** It stands above the editor, where the user can go on typing: Pi queues what they send. */
const terminalPanel = async ({ ctx }: Host, stop: AbortController): Promise<Panel> => {
  // Only a custom component is told the user's keys, so one is opened and closed at once.
  const { tui, keys } = await ctx.ui.custom<{ tui: Tui; keys: KeybindingsManager }>((tui, _theme, keys, done) => {
    done({ tui, keys });
    return component(() => []);
  });
  const name = `subagent-${++panels}`;
  const [cancelKey = "escape"] = keys.getKeys("tui.select.cancel");
  let progress: Progress = { runs: [], tails: {} };
  ctx.ui.setWidget(name, (_tui, theme) => ({
    render: (width) => {
      const hint = stop.signal.aborted ? "Cancelling…" : `${cancelKey} to cancel`;
      return drawPanel(progress, hint, { theme, width, expanded: false });
    },
    invalidate: () => {},
  }));
  const stopListening = ctx.ui.onTerminalInput((data) => {
    if (!keys.matches(data, "tui.select.cancel") || !isEditing(tui)) return undefined;
    stop.abort();
    tui.requestRender();
    return { consume: true };
  });
  return {
    show: (next) => {
      progress = next;
      tui.requestRender();
    },
    close: () => {
      stopListening();
      ctx.ui.setWidget(name, undefined);
    },
  };
};

/** While a dialog or a list of completions is open, the cancel key closes that and not the run. */
const isEditing = (tui: Tui): boolean => {
  const focused: { getText?: unknown; isShowingAutocomplete?: () => boolean } = Object(tui.getFocusedComponent?.());
  return focused.getText !== undefined && focused.isShowingAutocomplete?.() !== true;
};

const widgetPanel = ({ ctx }: Host): Panel => {
  const key = `subagent-${++panels}`;
  return {
    show: (progress) =>
      ctx.ui.setWidget(key, [...progressLines(progress), `To cancel: /subagent cancel ${progress.runs[0]?.groupId}`]),
    close: () => ctx.ui.setWidget(key, undefined),
  };
};
