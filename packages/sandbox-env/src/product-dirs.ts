import { join } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { pathVariable } from "@pi-cli-subagent/system";

export interface ProductDirs {
  readonly config: string;
  readonly state: string;
  readonly cache: string;
}

/** Our own folders: under `$XDG_*_HOME`, else in the platform's usual place. They may not exist yet. */
export const productDirs = (host: Host): ProductDirs => {
  const usual = usualDirs(host);
  const under = (name: string): string | undefined => {
    const base = pathVariable(host, name);
    return base && join(base, "subagent");
  };
  return {
    config: under("XDG_CONFIG_HOME") ?? usual.config,
    state: under("XDG_STATE_HOME") ?? usual.state,
    cache: under("XDG_CACHE_HOME") ?? usual.cache,
  };
};

/** Command-line tools use the same places on macOS as on Linux. */
export const usualDirs = (host: Host): ProductDirs => {
  const { home } = host;
  if (host.platform !== "win32") {
    return {
      config: join(home, ".config/subagent"),
      state: join(home, ".local/state/subagent"),
      cache: join(home, ".cache/subagent"),
    };
  }
  const local = join(pathVariable(host, "LOCALAPPDATA") ?? join(home, "AppData/Local"), "subagent");
  return {
    config: join(pathVariable(host, "APPDATA") ?? join(home, "AppData/Roaming"), "subagent"),
    state: join(local, "state"),
    cache: join(local, "cache"),
  };
};
