import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Variables, Warning } from "@pi-cli-subagent/core";
import { attempt, parseJson, realPath, textOf } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { findNode, packVariables, type Wrapper } from "../../containment/launch.ts";
import { namespaceFix } from "../../machine.ts";
import { FENCE_VARIABLE, type FenceBackEnd, type FenceKind, type MissingFence, OTHER_PLATFORM } from "../fence.ts";
import { makeProbe } from "./probe.ts";
import { type Job, RUNNER } from "./program.ts";
import { type FileRules, gitVariables, rulesOf } from "./rules.ts";

const NAME = "sandbox-runtime";
const PACKAGE = `@anthropic-ai/${NAME}`;

/** How rules combine, and what is writable by default, were read in this version. */
export const PINNED_VERSION = "0.0.84";

const notInstalled = (cause: string): MissingFence => ({
  cause,
  fix: `Install it beside subagent: \`npm install --global ${PACKAGE}@${PINNED_VERSION}\`, or without --global in a project.`,
  isInstallable: true,
});

const OPEN_SERVICES: Warning = {
  kind: "weaker-guard",
  message:
    "Under this fence, commands that have the network can also reach your Unix sockets, such as Docker's, and the keychain's service.",
};

/** Seatbelt could open loopback only with every port of the host on it. */
const NO_LOOPBACK: Warning = {
  kind: "layers",
  message: "Under this fence there is no loopback either, so a test that starts a server fails.",
};

const NO_RULES: FileRules = { denyRead: [], allowRead: [], allowWrite: [], denyWrite: [] };

const configOf = (kind: FenceKind, rules: FileRules): object => ({
  // With a list of hosts and no proxy there is no network. Without a list it is left alone.
  network: kind === "offline" ? { allowedDomains: [], deniedDomains: [] } : {},
  // Go and others verify certificates through a service of macOS.
  enableWeakerNetworkIsolation: kind !== "offline",
  // A plain string would be read as a glob.
  filesystem: Object.fromEntries(
    Object.entries(rules).map(([name, paths]) => [name, [...new Set(paths)].map((path) => ({ path, literal: true }))]),
  ),
});

/** Seatbelt on macOS. On Linux, where it is used only when asked for, it drives bubblewrap. */
export const sandboxRuntime: FenceBackEnd = {
  name: NAME,
  capabilities: ["offline"],
  find: Effect.fnUntraced(function* ({ host, which }) {
    const isMacOS = host.platform === "darwin";
    const isAskedFor = host.platform === "linux" && host.variable(FENCE_VARIABLE) === NAME;
    if (!isMacOS && !isAskedFor) return yield* Effect.fail(OTHER_PLATFORM);
    const library = attempt(() => createRequire(import.meta.url).resolve(PACKAGE));
    if (library === undefined) return yield* Effect.fail(notInstalled(`${PACKAGE} is not installed.`));
    const folder = dirname(dirname(library));
    const { version } = Object(parseJson(textOf(join(folder, "package.json"))));
    if (version !== PINNED_VERSION) {
      return yield* Effect.fail(notInstalled(`${PACKAGE} is version ${version}, and must be ${PINNED_VERSION}.`));
    }
    const found = yield* Effect.mapError(findNode(which), ({ message }) => notInstalled(message));
    const node = realPath(found) ?? found;
    const bwrapPath = isMacOS ? undefined : yield* which("bwrap");

    const wrapper = (kind: FenceKind, cwd: string, rules: FileRules, more: Variables = {}): Wrapper => ({
      argv: [],
      replace: ({ file, args, env, stopSignal }) => {
        const job: Job = { library, config: { ...configOf(kind, rules), bwrapPath }, cwd };
        // The library takes denials from its working folder and writable folders from HOME, so both are its own.
        const own = { JOB: JSON.stringify(job), HOME: folder, PATH: "/usr/bin:/bin" };
        const packed = packVariables({ ...env, ...more });
        return {
          file: node,
          args: ["-e", RUNNER, "--", file, ...args],
          cwd: folder,
          env: { ...packed, ...own },
          stopSignal,
        };
      },
    });
    return {
      file: library,
      overlayMethods: [],
      bare: (kind, cwd) => wrapper(kind, cwd, NO_RULES),
      prove: makeProbe(node, (rules) => wrapper("offline", "/", rules)),
      wrap: (request) =>
        wrapper(request.kind, request.command.cwd, rulesOf(request, [node, folder]), gitVariables(request)),
      warnings: (kind) => (isMacOS ? [kind === "offline" ? NO_LOOPBACK : OPEN_SERVICES] : []),
      repairHint: (machine) =>
        isMacOS
          ? "It cannot start inside another sandbox: run subagent from an ordinary terminal."
          : namespaceFix(machine),
    };
  }),
};
