// `npm run tarballs [-- FOLDER]` packs the product and each library as they would be published.
import { join, resolve } from "node:path";
import * as NodeRuntime from "@effect/platform-node/NodeRuntime";
import * as NodeServices from "@effect/platform-node/NodeServices";
import * as Console from "effect/Console";
import * as Effect from "effect/Effect";
import { ROOT } from "./packages.ts";
import { buildLibraries, pack } from "./workspace.ts";

const folder = resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? join(ROOT, "dist"));

buildLibraries.pipe(
  Effect.andThen(pack(folder)),
  Effect.andThen(Console.log(`The tarballs are in ${folder}.`)),
  Effect.provide(NodeServices.layer),
  NodeRuntime.runMain,
);
