// Where programs and their libraries are installed, for a run that sees nothing else of the home folder.

import { existsSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import {
  entriesOf,
  futureRealPath,
  isWithin,
  pathAndParents,
  pathVariable,
  pickVariables,
  realPaths,
  searchPath,
  words,
} from "@pi-cli-subagent/system";
import { installedFolders } from "../shims/resolve.ts";
import { toolchainVariables } from "../toolchain-variables.ts";
import { userGitConfigs, withIncluded } from "./git-tokens.ts";

const IN_HOME = words(`
  .asdf .asdfrc .tool-versions .proto .prototools .sdkman .nix-profile .linuxbrew .pixi .gitignore .gitignore_global
  .nvm .fnm .volta .nodenv .npm .yarn .pnpm-store .bun .deno .node-gyp
  .pyenv .python-version .virtualenvs .local/lib .local/pipx .conda miniconda3 miniforge3 anaconda3 micromamba
  .cargo .rustup .goenv go/bin go/pkg sdk .m2 .gradle .ivy2 .sbt .jdks .jenv .konan Android/Sdk
  .rbenv .rvm .rubies .gem .bundle .composer .dotnet .nuget .pub-cache .mix .hex .opam .ghcup .cabal .stack .julia .elan
`);

/** Each of these holds the files of many programs, so only some of its folders are shown. */
const XDG_FOLDERS = [
  ["XDG_CONFIG_HOME", ".config", "git mise go/env uv pypoetry"],
  ["XDG_DATA_HOME", ".local/share", "mise fnm pnpm uv pipx pypoetry virtualenvs gem aquaproj-aqua coursier"],
  ["XDG_STATE_HOME", ".local/state", "mise fnm_multishells nix/profiles"],
  [
    "XDG_CACHE_HOME",
    ".cache",
    `mise node node-gyp pnpm yarn deno typescript ms-playwright puppeteer Cypress prisma pip uv pypoetry pre-commit
     go-build golangci-lint composer coursier bazel bazelisk ccache sccache zig`,
  ],
] as const;

/** Beside the toolchains' variables, these name what a command needs. */
const MORE_VARIABLES = words(`
  npm_config_cache GOCACHE UV_CACHE_DIR YARN_CACHE_FOLDER PIP_CACHE_DIR
  SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE CURL_CA_BUNDLE
`);

const xdgFolders = (host: Host): ReadonlyArray<readonly [folder: string, names: string]> =>
  XDG_FOLDERS.map(([variable, usual, names]) => [pathVariable(host, variable) ?? join(host.home, usual), names]);

/** Whether a folder holds much more than one toolchain, as `~/.local` does. */
const isCrowded = (host: Host, folder: string): boolean => {
  const usual = [host.home, futureRealPath(host.home)].flatMap((home) =>
    XDG_FOLDERS.map(([, name]) => join(home, name)),
  );
  return [...usual, ...xdgFolders(host).map(([path]) => path)].some((path) => isWithin(folder, path));
};

const partsOf = (prefix: string): ReadonlyArray<string> =>
  words("bin lib lib64 libexec include").map((name) => join(prefix, name));

/** A folder of programs, and what they load from beside it. A project that has its `bin` on `PATH` is not shown whole. */
const aroundBin = (host: Host, folder: string): ReadonlyArray<string> => {
  const prefix = dirname(folder);
  if (isCrowded(host, folder)) return [];
  if (basename(folder) === ".bin") return [basename(prefix) === "node_modules" ? prefix : folder];
  if (basename(folder) !== "bin") return [folder];
  const isInstallation =
    !existsSync(join(prefix, ".git")) && ["lib", "libexec"].some((name) => existsSync(join(prefix, name)));
  return isInstallation && !isCrowded(host, prefix) ? [prefix] : partsOf(prefix);
};

/** A program, and the package or the installation that it belongs to. */
export const installationOf = (host: Host, program: string): ReadonlyArray<string> => [
  program,
  ...realPaths([program]).flatMap((real) => {
    const above = pathAndParents(dirname(real)).filter((folder) => !isCrowded(host, folder));
    const inPackage =
      above.findLast((folder) => basename(folder) === "node_modules") ??
      above.slice(0, 3).find((folder) => existsSync(join(folder, "package.json")));
    if (inPackage) return [inPackage];
    return basename(dirname(real)) === "bin" ? aroundBin(host, dirname(real)) : [];
  }),
];

/** Most of these paths will not exist. No link is followed out of a folder for which `isUntrusted` holds. */
export const toolchainPaths = (host: Host, isUntrusted: (path: string) => boolean): ReadonlyArray<string> => {
  // The first lists projects. The second holds their sources beside its packages.
  const { MISE_TRUSTED_CONFIG_PATHS: _, GOPATH = "", ...variables } = toolchainVariables(host);
  const pathsIn = (value: string): string[] =>
    value.split(delimiter).filter((path) => isAbsolute(path) && !isUntrusted(path));
  const named = Object.values({ ...variables, ...pickVariables(host, MORE_VARIABLES) }).flatMap(pathsIn);
  const entries = searchPath(host).filter((folder) => !isUntrusted(folder));
  const links = entries
    .filter((folder) => isWithin(host.home, folder))
    .flatMap((folder) =>
      entriesOf(folder).flatMap((entry) => (entry.isSymbolicLink() ? join(folder, entry.name) : [])),
    );
  return [
    ...IN_HOME.map((name) => join(host.home, name)),
    ...xdgFolders(host).flatMap(([folder, names]) => words(names).map((name) => join(folder, name))),
    ...withIncluded(host.home, userGitConfigs(host)).keys(),
    ...pathsIn(GOPATH).flatMap((folder) => [join(folder, "bin"), join(folder, "pkg")]),
    ...named.flatMap((path) => (isCrowded(host, path) ? partsOf(path) : path)),
    ...[...entries, ...realPaths(entries)].flatMap((folder) => aroundBin(host, folder)),
    // A version that a manager only links to lies somewhere else.
    ...entries
      .flatMap((folder) => (basename(folder) === "shims" ? installedFolders(dirname(folder)) : []))
      .filter((path) => !isCrowded(host, futureRealPath(path))),
    ...[...links, process.execPath].flatMap((program) => installationOf(host, program)),
  ];
};
