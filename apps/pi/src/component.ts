export interface Component {
  readonly render: (width: number) => string[];
  readonly invalidate: () => void;
}

/** Pi renders the whole conversation for each frame, so the lines are kept. `undefined` means "ask again". */
export const component = (draw: (width: number) => string[] | undefined): Component => {
  let kept: { readonly width: number; readonly lines: string[] | undefined } | undefined;
  return {
    render: (width) => {
      if (kept?.width !== width || !kept.lines) kept = { width, lines: draw(width) };
      return kept.lines ?? [];
    },
    invalidate: () => {
      kept = undefined;
    },
  };
};
