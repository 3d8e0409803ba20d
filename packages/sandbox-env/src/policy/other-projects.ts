import { dirname, join } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { entriesOf, isWithin, words } from "@pi-cli-subagent/system";
import { isEnvFile, isGeneratedFolder } from "./secret-names.ts";

/** Every run pays for the search, and every command of an agent's for each file that it finds. */
const [FOLDER_LIMIT, FILE_LIMIT] = [400, 24];

const NO_PROJECTS = new Set(words("Applications AppData Downloads Library Movies Music Pictures Videos snap"));
/** Listing one of these makes macOS ask the user for leave. */
const GUARDED_ON_MACOS = new Set(["Desktop", "Documents"]);

const SAMPLE = /example|sample|template|defaults|\.dist$/i;

/** The `.env` files of the user's other projects: first of those beside `project`, then the shallowest under `home`. */
export const otherProjectsEnvFiles = (
  { platform }: Host,
  home: string,
  project: string,
  searched: ReadonlyArray<string>,
): ReadonlyArray<string> => {
  const isSkipped = (name: string): boolean =>
    name.startsWith(".") ||
    isGeneratedFolder(name) ||
    NO_PROJECTS.has(name) ||
    (platform === "darwin" && GUARDED_ON_MACOS.has(name));
  const files: string[] = [];
  const queue = new Set([dirname(project), home].filter((folder) => isWithin(home, folder) && dirname(home) !== home));
  let visited = 0;
  for (const folder of queue) {
    if (searched.some((tree) => isWithin(tree, folder))) continue;
    if (++visited > FOLDER_LIMIT || files.length >= FILE_LIMIT) break;
    for (const entry of entriesOf(folder)) {
      const { name } = entry;
      if (entry.isFile() && isEnvFile(name) && !SAMPLE.test(name)) files.push(join(folder, name));
      else if (entry.isDirectory() && !isSkipped(name)) queue.add(join(folder, name));
    }
  }
  return files.slice(0, FILE_LIMIT);
};
