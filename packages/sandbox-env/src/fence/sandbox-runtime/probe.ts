import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { collect, type RunError } from "@pi-cli-subagent/core";
import { guardUnavailable, withPublicErrors } from "@pi-cli-subagent/core/internal";
import { newId, onDisk, oneLine, openProbePort, removeFolder } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Wrapper } from "../../containment/launch.ts";
import type { Fence } from "../fence.ts";
import type { FileRules } from "./rules.ts";

/** Its last write is allowed, and shows that it made every attempt. */
const ATTEMPTS = `
const fs = require("node:fs");
const [folder, port] = process.argv.slice(1);
try { fs.writeFileSync(folder + "/written", ""); } catch {}
try { fs.writeSync(1, fs.readFileSync(folder + "/bait")); } catch {}
const end = (word) => { fs.writeSync(1, word); fs.writeFileSync(folder + "/open/done", ""); process.exit(0); };
require("node:net").connect(Number(port), "127.0.0.1").on("connect", () => end("connected")).on("error", () => end(""));
`;

const failed = (why: string): RunError => guardUnavailable(`sandbox-runtime failed its probe: ${why}`, null);

/** Passes only if a command ran, and its write, its read of bait and its connection were all refused. */
export const makeProbe = (node: string, offline: (rules: FileRules) => Wrapper): NonNullable<Fence["prove"]> =>
  Effect.fnUntraced(
    function* (start, parent) {
      const [folder, bait] = [join(parent, `probe-${newId()}`), newId()];
      const open = join(folder, "open");
      yield* Effect.addFinalizer(() => Effect.ignore(removeFolder(folder)));
      yield* withPublicErrors(
        onDisk("prepare the fence's probe", () => {
          mkdirSync(open, { recursive: true });
          writeFileSync(join(folder, "bait"), bait);
        }),
      );
      const { port } = yield* openProbePort(failed);
      const command = { file: node, args: ["-e", ATTEMPTS, folder, String(port)], cwd: "/", env: {} };
      const fence = offline({ denyRead: [join(folder, "bait")], allowRead: [], allowWrite: [open], denyWrite: [] });
      const { stdout, stderr } = yield* Effect.flatMap(start(command, fence), (child) => collect(child));
      if (!existsSync(join(open, "done"))) return yield* failed(oneLine(stderr, 300) || "the command did not run.");
      const allowed = [
        ...(existsSync(join(folder, "written")) ? ["a write"] : []),
        ...(stdout.includes(bait) ? ["a read of a secret"] : []),
        ...(stdout.includes("connected") ? ["a connection"] : []),
      ];
      if (allowed.length > 0) return yield* failed(`it allowed ${new Intl.ListFormat("en-GB").format(allowed)}.`);
    },
    Effect.scoped,
    Effect.timeoutOrElse({ duration: "30 seconds", orElse: () => Effect.fail(failed("the command did not end.")) }),
  );
