import { clip, wrap } from "@pi-cli-subagent/presentation/wrap";
import type { ToolName } from "@pi-cli-subagent/runtime/tools";
import { oneLine } from "@pi-cli-subagent/system";
import { type Look, paragraph } from "./lines.ts";

/** The arguments come from a model, and are drawn while they are still arriving. */
export const drawCall = (name: ToolName, args: unknown, look: Look): string[] => {
  const { theme, width, expanded } = look;
  const given: Record<string, unknown> = Object(args);
  const text = (key: string): string => (typeof given[key] === "string" ? given[key] : "");
  const target = [text("agent"), text("resume") && `resume ${text("resume")}`, text("action"), text("id")];
  const head = [theme.fg("toolTitle", theme.bold(name)), theme.fg("accent", oneLine(target.join(" "), 80))].join(" ");
  const flags = Object.entries(given)
    .filter(([key, value]) => value && !["task", "agent", "resume", "action", "id"].includes(key))
    .map(([key, value]) =>
      value === true ? key : `${key}: ${oneLine(typeof value === "string" ? value : JSON.stringify(value), 300)}`,
    );
  if (!expanded) return [clip(`${head} ${theme.fg("muted", oneLine(text("task") || flags.join(", "), 300))}`, width)];
  return [
    ...wrap(head, width),
    ...[text("task"), ...flags].filter(Boolean).flatMap((part) => paragraph(look, "muted", part)),
  ];
};
