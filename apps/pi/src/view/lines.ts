import type { Theme as PiTheme, ThemeColor } from "@earendil-works/pi-coding-agent";
import type { Color } from "@pi-cli-subagent/presentation";
import { wrap } from "@pi-cli-subagent/presentation/wrap";
import { printable } from "@pi-cli-subagent/system";
import stringWidth from "string-width";

export type Theme = Pick<PiTheme, "fg" | "bg" | "bold" | "italic" | "strikethrough">;

/** No view may give a line wider than `width`: Pi stops at one. */
export interface Look {
  readonly theme: Theme;
  readonly width: number;
  readonly expanded: boolean;
  readonly keys?: { readonly keyText: (action: "app.tools.expand") => string };
}

export const THEME_COLORS: Record<Color, ThemeColor> = {
  dim: "muted",
  red: "error",
  green: "success",
  yellow: "warning",
  cyan: "accent",
};

const same = (text: string): string => text;
export const PLAIN: Theme = {
  fg: (_color, text) => text,
  bg: (_color, text) => text,
  bold: same,
  italic: same,
  strikethrough: same,
};

/** All text from an agent, a model or a file goes through here before it is painted. */
export const clean = (text: string): string => printable(text).replaceAll("\t", "   ");

/** Draws beside a label, with later lines under the first. Where that leaves too little room, it draws below. */
export const hang = (label: string, width: number, draw: (width: number) => string[], rest?: string): string[] => {
  const indent = stringWidth(label);
  if (width - indent < 8) return [...(label.trim() ? wrap(label, width) : []), ...draw(width)];
  return draw(width - indent).map((line, at) => (at === 0 ? label : (rest ?? " ".repeat(indent))) + line);
};

/** Untrusted text, wrapped, in one colour. */
export const paragraph = ({ theme, width }: Look, color: ThemeColor, text: string): string[] =>
  wrap(clean(text), width).map((line) => theme.fg(color, line));

export const pad = (line: string, width: number): string => line + " ".repeat(Math.max(0, width - stringWidth(line)));
