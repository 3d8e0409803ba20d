import { styleText } from "node:util";

export type Color = "dim" | "red" | "green" | "yellow" | "cyan";
export type Style = Color | "bold" | "magenta" | "blue";

/** An empty list leaves the text plain. */
export type Paint = (style: Style | Style[], text: string) => string;

/** Each style ends with its own code and not a full reset, so a host's background survives. */
export const painter =
  (hasColor: boolean | undefined): Paint =>
  (style, text) =>
    // The caller has decided on colour. By default Node would ask standard output.
    hasColor && text ? styleText(style, text, { validateStream: false }) : text;
