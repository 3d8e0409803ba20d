/** Join several with a semicolon. */
export const STYLES = { plain: "", bold: "1", dim: "2", red: "31", green: "32", yellow: "33", cyan: "36" } as const;

export type Paint = (style: string, text: string) => string;

export const painter =
  (hasColor: boolean | undefined): Paint =>
  (style, text) =>
    hasColor && style ? `\x1b[${style}m${text}\x1b[0m` : text;
