import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Rolldown } from "tsdown";

const PACKAGE_FOLDER = /^(.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+)[\\/]/;

const noticeOf = (folder: string): string => {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((file) => file.isFile() && /^(licen[cs]e|copying|notice|third.?party)/i.test(file.name))
    .map((file) => readFileSync(join(folder, file.name), "utf8").trim());
  if (texts.length === 0) throw new Error(`${name} is bundled, and has no licence file to pass on.`);
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
};

/** Bundling drops the comments that licences ask us to keep, so each bundled package's licence goes beside the bundle. */
export const licenceNotices = (): Rolldown.Plugin => ({
  name: "licence-notices",
  generateBundle(_options, bundle) {
    const modules = Object.values(bundle).flatMap((output) => (output.type === "chunk" ? output.moduleIds : []));
    const folders = new Set(modules.flatMap((id) => PACKAGE_FOLDER.exec(id)?.[1] ?? []));
    if (folders.size === 0) return;
    const notices = ["This bundle contains these packages.", ...[...folders].map(noticeOf).sort()];
    const source = `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
    this.emitFile({ type: "asset", fileName: "THIRD-PARTY-NOTICES.txt", source });
  },
});
