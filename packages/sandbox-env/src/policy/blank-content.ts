import { basename } from "node:path";

/** An empty file is valid INI, TOML, YAML and shell. These formats need something in it. */
const FORMATS: ReadonlyArray<readonly [name: RegExp, content: string]> = [
  [/\.json$|^\.dockercfg$/i, "{}\n"],
  [/^settings\.xml$/, "<settings/>\n"],
  [/^settings-security\.xml$/, "<settingsSecurity/>\n"],
  [/^nuget\.config$/i, "<configuration/>\n"],
];

/** What to show in place of a secret file, where an empty one would not be valid. */
export const blankContent = (path: string): string | undefined =>
  FORMATS.find(([name]) => name.test(basename(path)))?.[1];
