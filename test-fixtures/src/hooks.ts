import { script } from "./stand-in.ts";

/**
 * Settings that make the stand-in the reviewer. It raises a finding for each line that the diff adds with "bad" or
 * "minor" at its start, and fails or hangs on "crash" and "hang". Its summary names the git variables that it has.
 */
export const PICKY_REVIEWER = {
  defaultAgents: ["stand-in"],
  focus: script(`
    const added = prompt.split("\\ndiff --git ").slice(1).flatMap((patch) =>
      [...patch.matchAll(/^\\+(\\w.*)/gm)].map(([, text]) => ({ file: / b\\/(.*)/.exec(patch)[1], text })));
    const has = (word) => added.some(({ text }) => text.startsWith(word));
    if (has("hang")) await hang();
    const findings = added.filter(({ text }) => /^(bad|minor)/.test(text)).map(({ file, text }) =>
      ({ file, line: 1, severity: text.startsWith("bad") ? "high" : "low", title: "It says " + text, detail: text }));
    const summary = JSON.stringify(process.env).match(/GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|AUTHOR_\\w+|CONFIG_PARAMETERS)/g)?.join() ?? "";
    await (has("crash") ? fail("agent-error", "Out of quota.") : done(JSON.stringify({ summary, findings })));`),
};
