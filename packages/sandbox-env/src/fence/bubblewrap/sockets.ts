import { readlinkSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import type { Command } from "@pi-cli-subagent/core/internal";
import { entriesOf, isWithin, lstatOf, pathAndParents, realPath, realPaths, textOf } from "@pi-cli-subagent/system";
import type { Rule } from "./mounts.ts";

/**
 * A read-only mount does not stop `connect`, and a daemon behind a socket writes for whoever asks. So the folders
 * where sockets are made are shown empty but for what the command needs, and each socket known elsewhere is masked.
 */
export const socketRules = (host: Host, command: Command, rules: ReadonlyArray<Rule>): ReadonlyArray<Rule> => {
  const named = [command.file, command.cwd, ...command.args, ...Object.values(command.env)]
    .flatMap((text) => (text.length > 65_536 ? [] : [text, ...text.split(/[\s:=,"']+/)]))
    .filter((path) => isAbsolute(path));
  const granted = rules.flatMap(({ type, path }) => (type === "hide" || type === "mask" ? [] : [path]));
  const needed = [...new Set([...named, ...granted, "/etc/resolv.conf"])].flatMap(withTargets);

  const emptied = [...new Set(["/tmp", "/var/tmp", "/run", `/run/user/${process.getuid?.()}`].map(realPath))]
    .flatMap((path) => path ?? [])
    .filter((path) => path !== command.cwd && !granted.includes(path));
  // The whole entry, since a program needs the files beside it.
  const entries = new Set(
    needed.flatMap((path) => {
      const parent = emptied.findLast((folder) => isWithin(folder, path));
      return pathAndParents(path).filter((entry) => dirname(entry) === parent);
    }),
  );
  const open = rules.flatMap(({ type, path }) => (type === "open" ? [path] : []));
  return [
    ...[...entries].flatMap(keep),
    ...emptied.map((path): Rule => ({ type: "empty", path })),
    ...knownSockets(host)
      .filter((path) => !open.some((folder) => isWithin(folder, path)))
      .map((path): Rule => ({ type: "hide", path, kind: "file" })),
  ];
};

const withTargets = (path: string): ReadonlyArray<string> => [resolve(path), ...realPaths([path])];

const keep = (path: string): ReadonlyArray<Rule> => {
  const stats = lstatOf(path);
  if (stats?.isSymbolicLink()) return [{ type: "link", path, target: readlinkSync(path) }];
  return stats?.isDirectory() || stats?.isFile() ? [{ type: "protect", path }] : [];
};

/** The kernel lists the sockets of this network namespace alone; a container is often given some from outside. */
const knownSockets = (host: Host): ReadonlyArray<string> => {
  const listed = [...(textOf("/proc/net/unix") ?? "").matchAll(/^(?:\S+ +){7}(\/.*)$/gm)].map((match) => match[1]);
  const named = ["SSH_AUTH_SOCK", "DOCKER_HOST", "CONTAINER_HOST", "DBUS_SESSION_BUS_ADDRESS", "TMUX"].map(
    (name) => /\/(?!\/)[^,;]*/.exec(host.variable(name) ?? "")?.[0],
  );
  const desktop = [".docker/run", ".docker/desktop"].flatMap((folder) =>
    entriesOf(join(host.home, folder)).map(({ name }) => join(host.home, folder, name)),
  );
  return [...new Set([...listed, ...named, ...desktop])]
    .flatMap((path) => (path && realPath(path)) || [])
    .filter((path) => lstatOf(path)?.isSocket());
};
