import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./toolchain.mjs";

const STAMP = join(root, "node_modules/.installed");

const fingerprint = () =>
  ["pnpm-lock.yaml", "pnpm-workspace.yaml", "package.json"]
    .reduce((hash, name) => hash.update(readFileSync(join(root, name))), createHash("sha256"))
    .digest("hex");

/** Installs these packages of the workspace unless they are there: under another HOME, pnpm would refuse its own work. */
export const install = (quietly, wanted) => {
  const [stamp, ...earlier] = existsSync(STAMP) ? readFileSync(STAMP, "utf8").split("\n") : [];
  if (stamp === fingerprint() && wanted.every((path) => earlier.includes(path))) return;
  const paths = [...new Set([...earlier, ...wanted])];
  const filters = paths.map((path) => `--filter=${path}`);
  quietly(["pnpm", "install", "--frozen-lockfile", "--config.confirm-modules-purge=false", ...filters]);
  writeFileSync(STAMP, [fingerprint(), ...paths].join("\n"));
};
