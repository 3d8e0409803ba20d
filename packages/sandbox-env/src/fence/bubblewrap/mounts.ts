import type { HiddenPath } from "@pi-cli-subagent/core";
import { pathAndParents } from "@pi-cli-subagent/system";
import type { MountedLayer } from "../../layers/layer.ts";

/** What is wanted at one real path. Among rules for the same path, the last wins. */
export type Rule = { readonly path: string } & (
  | { readonly type: "protect" | "open" | "reveal" }
  | { readonly type: "hide"; readonly kind: HiddenPath["kind"] }
  | { readonly type: "mask"; readonly kind: HiddenPath["kind"]; readonly content: string }
  /** Shows a folder as empty, except for the paths in it that other rules name. `writable` is for revealed ones. */
  | { readonly type: "empty"; readonly sealed?: boolean; readonly writable?: boolean }
  | { readonly type: "link"; readonly target: string }
  | { readonly type: "bind"; readonly source: string; readonly writable: boolean }
  | { readonly type: "layer"; readonly layer: MountedLayer }
);

export type Mount = { readonly path: string } & (
  | { readonly type: "bind"; readonly source: string; readonly writable: boolean }
  | { readonly type: "file"; readonly content: string }
  | { readonly type: "folder"; readonly sealed: boolean }
  | { readonly type: "link"; readonly target: string }
  | { readonly type: "layer"; readonly layer: MountedLayer }
);

/** What a path is like once the mounts above it are made. */
interface View {
  readonly shown: "yes" | "hidden" | "emptied";
  /** Also under a mask, where it says what a revealed path will be. */
  readonly writable: boolean;
  /** A write here goes to a layer, and not to this path on the disk. */
  readonly isLayered?: boolean;
}

/** Orders rules so that a deeper one wins, and leaves out those that would change nothing or uncover a secret. */
export const planMounts = (
  rules: ReadonlyArray<Rule>,
  isRootWritable: boolean,
  onDisk: (path: string) => string,
): ReadonlyArray<Mount> => {
  const byPath = new Map<string, Rule[]>();
  for (const rule of rules) byPath.set(rule.path, [...(byPath.get(rule.path) ?? []), rule]);
  const views = new Map<string, View>();
  const mounts: Mount[] = [];
  for (const [path, own] of [...byPath].sort(([a], [b]) => a.length - b.length)) {
    const nearest = pathAndParents(path).find((folder) => views.has(folder));
    const above = views.get(nearest ?? "") ?? { shown: "yes", writable: isRootWritable };
    const [view, mount] = own.reduce<Step>(
      ([view, mount], rule) => step(above, view, mount, rule, onDisk(path)),
      [above, undefined],
    );
    views.set(path, view);
    if (mount) mounts.push(mount);
  }
  return mounts;
};

type Step = readonly [View, Mount | undefined];

const step = (above: View, view: View, mount: Mount | undefined, rule: Rule, source: string): Step => {
  const { path } = rule;
  // A needless mount would stop a login file from being replaced by a rename.
  const show = (writable: boolean): Step =>
    above.shown === "yes" && above.writable === writable && !(writable && above.isLayered)
      ? [above, undefined]
      : [
          { shown: "yes", writable },
          { type: "bind", path, source, writable },
        ];
  const cover = (kind: HiddenPath["kind"], content: string, sealed: boolean): Step => {
    const blank: Mount = kind === "file" ? { type: "file", path, content } : { type: "folder", path, sealed };
    const isThere = above.shown === "yes" || (view.shown === "yes" && content !== "");
    return [{ ...view, shown: "hidden" }, isThere ? blank : undefined];
  };
  switch (rule.type) {
    case "protect":
      return view.shown === "hidden" ? [{ ...view, writable: false }, mount] : show(false);
    case "open":
      return show(true);
    case "reveal":
      return show(view.writable && !view.isLayered);
    case "hide":
      return cover(rule.kind, "", true);
    case "mask":
      return cover(rule.kind, rule.content, false);
    case "empty":
      return [
        { shown: "emptied", writable: rule.writable ?? false },
        { type: "folder", path, sealed: rule.sealed ?? false },
      ];
    case "link":
      return [view, above.shown === "emptied" ? rule : undefined];
    case "bind":
      return [{ shown: "yes", writable: rule.writable }, rule];
    case "layer":
      return [{ shown: "yes", writable: rule.layer.upper !== undefined, isLayered: true }, rule];
  }
};
