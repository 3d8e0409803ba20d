type Toml = string | number | boolean | ReadonlyArray<string> | TomlTable;
export type TomlTable = { readonly [key: string]: Toml };

/** One `-c` for each key. Below the top they are inline tables, since Codex splits a key at every dot, quoted or not. */
export const overrideArgs = (values: TomlTable): ReadonlyArray<string> =>
  Object.entries(values).flatMap(([key, value]) => ["-c", `${key}=${inline(value)}`]);

/** JSON's escapes are TOML's, except that TOML also forbids a bare DEL. */
export const tomlString = (text: string): string => JSON.stringify(text).replaceAll("\x7f", "\\u007f");

// TOML libraries write whole documents, and `-c` takes one value.
const inline = (value: Toml): string => {
  if (typeof value === "string") return tomlString(value);
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return `[${value.map(inline).join(",")}]`;
  return `{${Object.entries(value)
    .map(([key, item]) => `${inline(key)}=${inline(item)}`)
    .join(",")}}`;
};
