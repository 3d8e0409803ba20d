import { existsSync, linkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { configure } from "@pi-cli-subagent/test-fixtures/cli";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import * as Effect from "effect/Effect";
import { describe, expect, it } from "vitest";
import { Operations } from "../src/operations.ts";
import { standIn, toolHost } from "./tools-support.ts";

const SECRET = "made-up-secret-7391";
const ECHO = standIn("await done(prompt)");

describe("attach", () => {
  it("refuses a denied path however it is named, and takes the same text from an ordinary file", async () => {
    const { world, call } = toolHost({ denyRead: ["~/private"] }, { ".env.example": "KEY=sample" });
    const { root, repo, home, tmp } = world;
    const secrets = [".env", "node_modules/kit/.env", "~/.ssh/id_ed25519", "~/private/plan.txt", "notes.txt"];
    world.write(Object.fromEntries(secrets.map((name) => [name, SECRET])));
    symlinkSync(join(home, ".ssh/id_ed25519"), join(repo, "link.txt"));
    symlinkSync(join(home, "private"), join(repo, "folder"));
    linkSync(join(repo, ".env"), join(repo, "hard.txt"));
    const attempts = [
      [".", ".env"],
      [".", "node_modules/kit/.env"],
      [".", "~/.ssh/id_ed25519"],
      [".", "../home/private/plan.txt"],
      [".", "~/.config/subagent/config.json"],
      [".", "link.txt"],
      [".", "folder/plan.txt"],
      [".", "hard.txt"],
      [".", "/proc/self/environ"],
      [".", `/proc/self/root${repo}/.env`],
      [tmp, join(repo, ".env")],
      [tmp, join(repo, "hard.txt")],
      [root, "repo/.env"],
      ["~", "private/plan.txt"],
      ["~/private", "plan.txt"],
      ["folder", "plan.txt"],
    ];
    for (const [cwd, path] of attempts) {
      const result = await call("dispatch", { ...ECHO, cwd, attach: [path] });
      expect(result.details.runs[0]?.failure, `${path} from ${cwd}`).toMatchObject({
        kind: "invalid-request",
        message: expect.stringContaining("hidden"),
      });
      expect(JSON.stringify(result)).not.toContain(SECRET);
    }
    const { text } = await call("dispatch", { ...ECHO, attach: ["notes.txt", ".env.example"] });
    expect(text).toMatch(new RegExp(`${SECRET}.*KEY=sample`, "s"));
  });
});

describe("cwd", () => {
  it("does not uncover the project's .env, as the same job does when it comes from no project", async () => {
    const { world, session, call } = toolHost();
    world.write({ "api/.env": SECRET, "../elsewhere/README.md": "" });
    const task = script(
      `await emit({ type: "session", sessionId: "s" }); await done("It holds: " + sh("cat ${world.repo}/api/.env"))`,
    );
    const job = { agent: "stand-in", task, cwd: join(world.root, "elsewhere") };
    const { runs } = await session.run(Effect.flatMap(Operations, ({ perform }) => perform({ kind: "run", ...job })));
    expect(runs[0]?.text).toContain(SECRET);

    for (const args of [job, { resume: runs[0]?.id, task }]) {
      const { text, isError } = await call("dispatch", args);
      expect(isError, text).toBe(false);
      expect(text).not.toContain(SECRET);
    }
  });
});

describe("a guard's own option", () => {
  it.each([
    "passEnv",
    "allowHosts",
    "web",
    "denyRead",
    "allowRead",
    "hideHome",
    "allowRead",
    "hideHome",
    "addDirs",
    "containment",
    "login",
    "maxCost",
    "maxTokens",
    "minAgreement",
    "timeout",
    "setup",
    "kind",
    "mode",
    "config",
  ])("%s is no parameter of any tool", async (name) => {
    const { call } = toolHost({ allowWrite: true });
    for (const tool of ["dispatch", "dispatch_implement", "dispatch_review"] as const) {
      const { text } = await call(tool, { ...(tool !== "dispatch_review" && ECHO), [name]: "x" });
      expect(text).toContain(`"${name}" is not a known name`);
    }
  });
});

describe("writing", () => {
  const WRITE = standIn(
    'await emit({ type: "session", sessionId: "s" }); fs.appendFileSync("new.txt", "line\\n"); await done("Wrote.")',
  );

  it("needs allowWrite at each call, never reaches the user's tree, and cannot be resumed by dispatch", async () => {
    const { world, call } = toolHost();
    expect((await call("dispatch_fix", { agent: "stand-in" })).text).toContain("Tools may not write");
    expect(await call("dispatch_implement", WRITE)).toMatchObject({
      isError: true,
      text: expect.stringContaining("allowWrite"),
    });
    expect((await call("dispatch_runs", { action: "list" })).details.runs).toEqual([]);

    configure(world, { allowWrite: true });
    const made = await call("dispatch_implement", { ...WRITE, check: "test -f new.txt" });
    const id = made.details.runs[0]?.id;
    expect(made.text).toMatch(new RegExp(`Wrote.*added "new.txt".*check passed.*subagent apply ${id}`, "s"));
    const again = { resume: id, task: WRITE.task };
    expect((await call("dispatch", again)).text).toContain("could write, so a read-only call cannot resume it");
    expect((await call("dispatch_implement", again)).isError).toBe(false);

    configure(world, { allowWrite: false });
    expect((await call("dispatch_implement", again)).text).toContain("Tools may not write");
    expect((await call("dispatch_runs", { action: "diff", id })).details.diff?.patch).toMatch(/@@\n\+line\n\+line\n$/);
    expect(existsSync(join(world.repo, "new.txt"))).toBe(false);
  });

  it("cannot be added to a read-only run by resuming it", async () => {
    const { call } = toolHost({ allowWrite: true });
    const { details } = await call(
      "dispatch",
      standIn('await emit({ type: "session", sessionId: "s" }); await done("Read.")'),
    );
    const { text } = await call("dispatch_implement", { resume: details.runs[0]?.id, task: WRITE.task });
    expect(text).toContain("is read-only, and so are its follow-ups");
  });
});
