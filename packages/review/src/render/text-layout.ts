import { type Paint, painter, type Style } from "@pi-cli-subagent/presentation";
import { wrap } from "@pi-cli-subagent/presentation/wrap";
import { printable } from "@pi-cli-subagent/system";

export interface TextOptions {
  readonly color?: boolean | undefined;
  /** Makes each place an OSC 8 link to its file. */
  readonly hyperlinks?: boolean | undefined;
  /** Default: no line is broken. */
  readonly width?: number | undefined;
  /** Where the reader is. Inside the repository, paths start from here, so that a terminal can open them. */
  readonly cwd?: string | undefined;
}

export interface Layout extends TextOptions {
  readonly width: number;
  readonly paint: Paint;
  /** Cleans, wraps, indents and paints. All text from outside goes through here or through `oneLine`. */
  readonly block: (text: string, indent: number, style?: Style | Style[]) => string[];
}

export const makeLayout = (options: TextOptions): Layout => {
  const width = options.width ? Math.max(20, options.width) : Number.POSITIVE_INFINITY;
  const paint = painter(options.color);
  const block: Layout["block"] = (text, indent, style = []) => {
    const clean = printable(text).replaceAll("\t", "  ").trim();
    const lines = clean === "" ? [] : wrap(clean, width - indent);
    return lines.map((line) => line && " ".repeat(indent) + paint(style, line));
  };
  return { ...options, width, paint, block };
};

/** A titled list, or nothing if it has no lines. */
export const listLines = (title: string, lines: ReadonlyArray<string>, { block }: Layout, note = ""): string[] =>
  lines.length === 0 ? [] : [...block(title, 0, "bold"), ...block(note, 2, "dim"), ...lines];

/** Puts a blank line between the sections that have lines. */
export const joinSections = (sections: ReadonlyArray<ReadonlyArray<string>>): string =>
  `${sections.flatMap((lines) => (lines.length === 0 ? [] : lines.join("\n"))).join("\n\n")}\n`;
