import { isBuiltin } from "node:module";
import type { Rolldown } from "tsdown";

const PREFIX = "\0builtin:";

/**
 * Takes Node's own modules as `require` would. An `import` reads every export of one, and so loads all that Node had
 * put off until its first use, such as web streams and worker threads.
 */
export const requiredBuiltins = (): Rolldown.Plugin => ({
  name: "required-builtins",
  resolveId: {
    order: "pre",
    handler: (id) => (isBuiltin(id) ? { id: PREFIX + id.replace(/^node:/, ""), moduleSideEffects: false } : null),
  },
  load: (id) =>
    id.startsWith(PREFIX) ? `module.exports = process.getBuiltinModule("node:${id.slice(PREFIX.length)}");` : null,
});
