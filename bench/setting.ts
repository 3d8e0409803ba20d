import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { makeWorld, type World } from "@pi-cli-subagent/test-fixtures/make-world";
import { pointAt } from "@pi-cli-subagent/test-fixtures/point-at";
import { type Script, startScriptedModel } from "@pi-cli-subagent/verify";
import * as Effect from "effect/Effect";
import type { Figure } from "./figures.ts";
import { BINARIES, type Product } from "./product.ts";

export const TASK = "What does this project do?";
export const ANSWER = "It is a sample.";

export interface Setting {
  readonly world: World;
  readonly product: Product;
  readonly rounds: number;
}

export interface Row {
  readonly rounds: number;
  /** Default: `ANSWER` at once. */
  readonly script?: Script;
  /** What `codex` on `PATH` is. Default: the pinned binary. */
  readonly codex?: string;
  readonly measure: (setting: Setting) => Promise<ReadonlyArray<Figure>>;
}

const SOURCES = Object.fromEntries(
  Array.from({ length: 500 }, (_, index) => [`src/part-${index % 50}/file-${index}.js`, `export default ${index};\n`]),
);

/** Measures a row in a world of its own: a repository and a home with secrets to hide, and a scripted model. */
export const measureRow = async (row: Row, product: Product, rounds: number): Promise<ReadonlyArray<Figure>> => {
  const world = makeWorld({ "README.md": "# Sample\n", ".gitignore": ".env\n", ...SOURCES });
  try {
    world.write({ ".env": "TOKEN=made-up\n", "~/.ssh/id_ed25519": "made up\n", "~/.npmrc": "\n" });
    const bin = join(world.root, "bin");
    mkdirSync(bin);
    symlinkSync(row.codex ?? BINARIES.codex, join(bin, "codex"));
    symlinkSync(BINARIES.claude, join(bin, "claude"));
    world.env.PATH = bin + delimiter + world.env.PATH;
    world.env.CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC = "1";
    return await Effect.gen(function* () {
      const model = yield* startScriptedModel(row.script ?? [ANSWER]);
      for (const adapter of [codex, claude]) pointAt(world, adapter, model);
      return yield* Effect.promise(() => row.measure({ world, product, rounds }));
    }).pipe(Effect.scoped, Effect.runPromise);
  } finally {
    world.dispose();
  }
};
