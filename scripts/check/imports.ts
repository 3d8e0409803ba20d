import { posix } from "node:path";
import { importsIn, type Source } from "../sources.ts";

const SCOPE = "@pi-cli-subagent/";

/** Which of our libraries each may import. Only `runtime` knows an adapter. */
const LAYERS: Readonly<Record<string, ReadonlyArray<string>>> = {
  system: [],
  core: ["system"],
  git: ["system", "core"],
  presentation: ["system", "core"],
  "sandbox-env": ["system", "core", "git"],
  "plugin-host": ["system", "core"],
  runs: ["system", "core"],
  review: ["system", "core", "git", "presentation", "sandbox-env"],
  worktree: ["system", "core", "git", "sandbox-env"],
  verify: ["system", "core", "git", "presentation", "sandbox-env", "plugin-host", "worktree"],
  jobs: ["system", "core", "git", "sandbox-env", "plugin-host", "runs", "review", "worktree"],
  "adapter-claude": ["system", "core"],
  "adapter-codex": ["system", "core"],
  "adapter-acp": ["plugin-host"],
  "adapter-gemini": ["plugin-host"],
};
const FOR_APPS = ["system", "core", "presentation", "review", "verify", "runtime"];
const MAY_IMPORT: Readonly<Record<string, ReadonlyArray<string>>> = {
  ...LAYERS,
  runtime: Object.keys(LAYERS),
  cli: [...FOR_APPS, "mcp"],
  mcp: FOR_APPS,
  pi: FOR_APPS,
};

/** These are written as anyone's plugin is, which shows that the plugin API is enough. */
const PLUGINS = ["adapter-gemini", "adapter-acp"];
/** One file of `sandbox-env` lists every adapter's facts, so that each run hides every vendor's login. */
const VENDOR_LIST = "packages/sandbox-env/src/vendors.ts";
const FACTS = /^packages\/adapter-[^/]+\/src\/facts\.ts$/;
const VENDOR = /claude|anthropic|codex|openai|gemini|opencode|copilot/i;

const problemWith = (path: string, specifier: string, isType: boolean): string | undefined => {
  const [group, name = ""] = path.split("/");
  if (FACTS.test(path)) return "an adapter's facts are data, with no imports";
  if (specifier.startsWith(".")) {
    const target = posix.join(posix.dirname(path), specifier);
    if (path === VENDOR_LIST && FACTS.test(target)) return undefined;
    const isOwn = target.startsWith(`${group}/${name}/`) || (group === "apps" && target === "package.json");
    return isOwn ? undefined : "it is outside the package";
  }
  if (PLUGINS.includes(name)) {
    if (/^(@?effect(\/|$)|(node:)?child_process$)/.test(specifier)) return "a plugin does without it";
    if (specifier === `${SCOPE}plugin-host` && !isType) return "a plugin takes only types from the host";
  }
  if (!specifier.startsWith(SCOPE)) return undefined;
  const [target = "", subpath] = specifier.slice(SCOPE.length).split("/");
  if (path === VENDOR_LIST && FACTS.test(`packages/${target}/src/${subpath}.ts`)) return undefined;
  const allowed = MAY_IMPORT[name] ?? [];
  if (!allowed.includes(target)) return `${name} may import ${allowed.join(", ") || "none of our packages"}`;
  if (group === "apps") return subpath === "internal" ? "an app imports no package's internals" : undefined;
  return subpath && subpath !== "internal" && !["system", "presentation"].includes(target)
    ? "that subpath is not published, so only apps may use it"
    : undefined;
};

/** One line for each import that points the wrong way, and for each line of core that names a vendor. */
export const importProblems = ({ path, text }: Source): string[] => {
  const imports = importsIn(text).flatMap(({ specifier, isType }) => {
    const problem = problemWith(path, specifier, isType);
    return problem ? [`${path} imports ${specifier}, but ${problem}.`] : [];
  });
  const lines = path.startsWith("packages/core/") ? text.split("\n") : [];
  const vendors = lines.flatMap((line, index) => {
    const vendor = VENDOR.exec(line)?.[0];
    return vendor ? [`${path}:${index + 1} names ${vendor}, but core knows no vendor.`] : [];
  });
  return [...imports, ...vendors];
};
