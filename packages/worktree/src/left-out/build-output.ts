import { withParents } from "@pi-cli-subagent/git";
import type { RawPath } from "../raw-path.ts";

const oneOf = (list: string): string => `(${list.trim().replaceAll(".", "\\.").split(/\s+/).join("|")})`;

/** Installed dependencies and tools' caches. */
const CACHES = oneOf(`node_modules bower_components .pnpm-store .venv venv .tox .nox __pycache__ .pytest_cache
  .mypy_cache .ruff_cache .hypothesis .cache .turbo .parcel-cache .vite .eslintcache .gradle .terraform .dart_tool
  .zig-cache .coverage .nyc_output .DS_Store`);
const CACHE = new RegExp(`(^|/)${CACHES}$|\\.${oneOf("pyc egg-info tsbuildinfo")}$`);

/** `build`, `out`, `lib` and `bin` are not here, since people keep their own files under those names too. */
const OUTPUTS = oneOf("dist target _build coverage htmlcov .next .nuxt .svelte-kit .output zig-out CMakeFiles");
const OUTPUT = new RegExp(`(^|/)${OUTPUTS}$|\\.${oneOf("o obj a so dylib class js.map")}$`);

export const isCache = (path: RawPath): boolean => CACHE.test(path);

/** The outermost part of `path` that is named like a cache or like what a build makes. */
export const buildOutputOf = (path: RawPath): RawPath | undefined =>
  withParents(path).find((part) => CACHE.test(part) || OUTPUT.test(part));
