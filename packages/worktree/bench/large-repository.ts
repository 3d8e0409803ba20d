// Times write mode on a generated repository: node packages/worktree/bench/large-repository.ts [FILES]
import { randomBytes } from "node:crypto";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import * as Effect from "effect/Effect";
import { makeWorld } from "../../../test-fixtures/src/make-world.ts";
import { applyChange, changeOf, createWorktree, discardWorktree } from "../src/index.ts";

const paths = Array.from({ length: Number(process.argv[2] ?? 20_000) }, (_, n) => `src/${Math.floor(n / 20)}/${n}.txt`);
const world = makeWorld(null);
world.git("config", "gc.auto", "0");
world.commit(Object.fromEntries(paths.map((path) => [path, randomBytes(2048).toString("hex")])));

const timed = <A, E, R>(name: string, work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.suspend(() => {
    const start = performance.now();
    return Effect.tap(
      work,
      Effect.sync(() => console.log(`${name}: ${Math.round(performance.now() - start)} ms`)),
    );
  });

await Effect.gen(function* () {
  const plain = Effect.sync(() => world.git("worktree", "add", "--detach", join(world.root, "plain")));
  yield* timed("git worktree add, for comparison", plain);
  const worktree = yield* timed("create", createWorktree({ cwd: world.repo, folder: join(world.root, "run") }));
  for (const path of paths.slice(0, 100)) appendFileSync(join(worktree.path, path), "\nmore");
  yield* timed("diff", changeOf(worktree));
  yield* timed("apply", applyChange(worktree));
  yield* timed("discard", discardWorktree(worktree));
}).pipe(
  Effect.provide(sandboxLayer({ env: world.env })),
  Effect.ensuring(Effect.sync(world.dispose)),
  Effect.runPromise,
);
