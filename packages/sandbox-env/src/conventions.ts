import { join, relative, sep } from "node:path";
import type { Document, Policy } from "@pi-cli-subagent/core";
import { attempt, decodeText, isWithin, lineage } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import { realPath } from "./paths.ts";
import { isHidden, readStart } from "./read.ts";

export const CONVENTION_FILES: ReadonlyArray<string> = ["AGENTS.md", "CLAUDE.md"];

const FILE_BYTES = 32 * 1024;
const TOTAL_BYTES = 96 * 1024;

export const readConventions = (policy: Policy): Effect.Effect<ReadonlyArray<Document>> =>
  Effect.sync(() => {
    const folders = lineage(policy.cwd).filter((folder) => isWithin(policy.root, folder));
    const documents: Document[] = [];
    const seen = new Set<string>();
    let room = TOTAL_BYTES;
    for (const path of folders.toReversed().flatMap((folder) => CONVENTION_FILES.map((name) => join(folder, name)))) {
      const real = realPath(path);
      if (!real || !mayShow(policy, real)) continue;
      const start = attempt(() => readStart(real, FILE_BYTES));
      const whole = start && decodeStart(start.bytes)?.trim();
      if (!whole || seen.has(whole)) continue;
      seen.add(whole);
      const bytes = start.bytes.subarray(0, room);
      room -= bytes.length;
      const name = relative(policy.root, path).replaceAll(sep, "/");
      const marker = `\n[Cut after ${bytes.length} of ${start.size} bytes. Read ${name} for the rest.]`;
      documents.push({ name, text: `${decodeStart(bytes)}${bytes.length < start.size ? marker : ""}` });
    }
    return documents;
  });

/** These files are read outside every sandbox, and a repository can commit one as a link to anything. */
const mayShow = (policy: Policy, real: string): boolean =>
  isWithin(policy.root, real) && !relative(policy.root, real).split(sep).includes(".git") && !isHidden(policy, real);

/** A cut may fall inside a character. */
const decodeStart = (bytes: Buffer): string | undefined =>
  [0, 1, 2, 3].reduce<string | undefined>(
    (text, less) => text ?? decodeText(bytes.subarray(0, bytes.length - less)),
    undefined,
  );
