import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import type { Step } from "@pi-cli-subagent/verify";
import { describe, expect, test } from "vitest";
import { applyChange, changeOf, implement } from "../src/index.ts";
import { bench, contents, STALL, stallElsewhere, stalled } from "./bench.ts";

describe.for([claude, codex])("$name with a scripted model", (adapter) => {
  const begin = async (folder: string) => {
    const b = bench({ "pkg/a.txt": "a\n" }, adapter);
    b.write({ ".git/info/exclude": ".claude/\n.codex/\ndist/\n" });
    const steps: Step[] = [];
    const model = await scriptAgent(b, adapter, () => steps.shift() ?? "Done.");
    const cwd = join(b.repo, folder);
    const worktree = await b.create({ cwd });
    const request = { agent: adapter.name, task: "Make the change.", cwd, model: model.model };
    const heard = (): string => model.requests.at(-1)?.toolResults.join("\n") ?? "";
    return { b, steps, model, worktree, request, heard };
  };

  test("it writes its worktree and nothing else, has no network, and carries on after a resume", async () => {
    const { b, steps, model, worktree, request, heard } = await begin("");
    const other = await b.create();
    const places = [`${b.repo}/.git`, b.home, other.path, dirname(worktree.path), join(worktree.path, "../git")];
    const before = contents(b.repo, true);
    const fetch = `node -e 'fetch("${model.url}/probe").then(() => "on", () => "off").then((s) => console.log(s + "line"))'`;
    steps.push(
      { write: { path: join(b.repo, "new.txt"), content: "new\n" } },
      { shell: `echo b > pkg/a.txt; git diff; git log --format=log:%s; git status --short; ${fetch}` },
      { shell: `for at in ${places.join(" ")}; do touch $at/escaped; done; touch $TMPDIR/t && echo tried-$((1+1))` },
      ...places.map((place) => ({ write: { path: join(place, "escaped"), content: "x\n" } })),
    );
    const sessionDir = join(b.root, "session");
    const first = await b.get(implement(request, worktree, { sessionDir, check: "grep b pkg/a.txt" }));
    expect(first).toMatchObject({ status: "succeeded", mode: "write", workspace: { check: { exitCode: 0 } } });
    for (const text of ["+++ b/pkg/a.txt", "log:Start", "?? new.txt", "offline", "tried-2"])
      expect(heard()).toContain(text);
    expect(steps).toEqual([]);
    expect(places.filter((place) => existsSync(join(place, "escaped")))).toEqual([]);
    expect(contents(b.repo, true)).toEqual(before);
    expect(first.workspace?.files.map(({ path }) => path)).toEqual(["new.txt", "pkg/a.txt"]);

    steps.push({ shell: "echo c >> pkg/a.txt" });
    const resume = { runId: first.id, sessionId: first.sessionId ?? "" };
    expect((await b.get(implement({ ...request, resume }, worktree, { sessionDir }))).status).toBe("succeeded");
    expect(heard()).toContain("tried-2");
    await b.get(applyChange(worktree));
    expect(contents(b.repo)).toEqual({ "new.txt": "new\n", "pkg/a.txt": "b\nc\n" });
  });

  test("from a subfolder it can write the whole worktree, and a cancel leaves no placeholder", async () => {
    const { b, steps, worktree, request } = await begin("pkg");
    steps.push({ shell: `touch ../top; ${STALL}` });
    const outcome = await b.get(implement(request, worktree, { cancel: stalled(worktree) }));
    expect(outcome.status).toBe("cancelled");
    expect(outcome.workspace?.files.map(({ path }) => path)).toEqual(["pkg/stalled", "top"]);
  });

  test("a kill of the host leaves placeholders in the worktree, and none in the change", async () => {
    const { b, steps, worktree, request } = await begin("");
    steps.push({ shell: STALL });
    const kill = await stallElsewhere(b, { request, worktree });
    await kill();
    expect(readdirSync(worktree.path).filter((name) => /^\.(?!git$)/.test(name))).not.toEqual([]);
    expect(await b.get(changeOf(worktree))).toEqual({
      files: [{ path: "stalled", change: "added", runsLater: null }],
      patch: expect.anything(),
    });
  });

  test("a file that its editing tool writes among build output is named as its own, and nothing of the CLI's is", async () => {
    const { b, steps, worktree, request } = await begin("pkg");
    steps.push(
      { shell: "echo b > a.txt; mkdir dist; echo o > dist/bundle.js" },
      { write: { path: join(b.repo, "pkg/dist/notes.md"), content: "notes\n" } },
    );
    expect((await b.get(implement(request, worktree))).workspace?.leftOut).toEqual([
      { path: "pkg/dist/notes.md", reason: "ignored" },
      { path: "pkg/dist/", reason: "build-output" },
    ]);
  });
});
