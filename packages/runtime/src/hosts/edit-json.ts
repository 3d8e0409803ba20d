// Changes one value in a JSON text and leaves the rest as it was. `jsonc-parser`'s own `modify` moves the comment
// before a new member, and deletes the one before a member that it removes.
import { type Node, parseTree, visit } from "jsonc-parser";

export type JsonPath = ReadonlyArray<string | number>;

/** Sets the value at `path`, or with `undefined` removes it. An index past the end of a list adds to it. */
export const editJson = (text: string, path: JsonPath, value: unknown): string => {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  let node = parseTree(text, [], { allowTrailingComma: true });
  if (!node) return editJson(`${text}${/[^\n]$/.test(text) ? eol : ""}{}${eol}`, path, value);
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const print = (printed: unknown, indent: string): string =>
    JSON.stringify(printed, null, step).replaceAll("\n", eol + indent);
  const bare = blankComments(text);

  for (const [depth, key] of path.entries()) {
    const child = childOf(node, key);
    if (child) node = child;
    else if (value === undefined) return text;
    else {
      const nested = path.slice(depth + 1).reduceRight<unknown>((inner, name) => nest(name, inner), value);
      const label = typeof key === "string" ? `${JSON.stringify(key)}: ` : "";
      return insert(text, bare, node, { eol, step }, (indent) => label + print(nested, indent));
    }
  }
  if (value === undefined) return remove(text, bare, node.parent?.type === "property" ? node.parent : node);
  return text.slice(0, node.offset) + print(value, indentAt(text, node.offset)) + text.slice(endOf(node));
};

/** Gives a space for each character of a comment. The library's `stripComments` shifts the offsets. */
const blankComments = (text: string): string => {
  let bare = "";
  visit(text, {
    onComment: (offset, length) => {
      bare += text.slice(bare.length, offset) + " ".repeat(length);
    },
  });
  return bare + text.slice(bare.length);
};

const nest = (key: string | number, value: unknown): unknown => (typeof key === "number" ? [value] : { [key]: value });
const endOf = (node: Node): number => node.offset + node.length;

/** Of two with one name, the later counts. */
const childOf = ({ type, children = [] }: Node, key: string | number): Node | undefined =>
  type === "array"
    ? children[Number(key)]
    : children.findLast((each) => each.children?.[0]?.value === key)?.children?.[1];

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";

/** Adds a last member, after any comment. */
const insert = (
  text: string,
  bare: string,
  parent: Node,
  { eol, step }: { readonly eol: string; readonly step: string },
  member: (indent: string) => string,
): string => {
  const close = endOf(parent) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const last = parent.children?.at(-1);
  const outer = indentAt(text, parent.offset);
  const isLastOnOwnLine = last && text.slice(parent.offset, last.offset).includes("\n");
  const indent = isLastOnOwnLine ? indentAt(text, last.offset) : outer + step;
  const hasTrailingComma = last && bare.slice(endOf(last), close).includes(",");
  const before =
    last && !hasTrailingComma ? `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}` : text.slice(0, at);
  const after = (last || text.slice(at, close).includes("\n") ? "" : eol + outer) + text.slice(at);
  return `${before}${eol}${indent}${member(indent)}${hasTrailingComma ? "," : ""}${after}`;
};

/** Takes out a member, its comma, and the space before it. */
const remove = (text: string, bare: string, member: Node): string => {
  const { parent = member, offset } = member;
  const [close, end] = [endOf(parent) - 1, endOf(member)];
  const next = end + bare.slice(end).search(/\S/);
  const previous = bare.slice(0, offset).trimEnd().length - 1;
  const comma = [next, previous].find((index) => bare[index] === ",");
  const lineEnd = text.slice(0, offset).trimEnd().length;
  // The line break after a comment must stay, unless another follows.
  const start = lineEnd > previous + 1 && !/^,?[ \t]*\r?\n/.test(text.slice(end)) ? offset : lineEnd;
  const kept = (from: number, to: number): string =>
    comma !== undefined && comma >= from && comma < to
      ? text.slice(from, comma) + text.slice(comma + 1, to)
      : text.slice(from, to);
  const inside = kept(parent.offset + 1, start) + kept(end, close);
  return text.slice(0, parent.offset + 1) + (inside.trim() && inside) + text.slice(close);
};
