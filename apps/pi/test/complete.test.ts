import * as Effect from "effect/Effect";
import { describe, expect, it } from "vitest";
import { complete } from "../src/command/complete.ts";
import { changed, outcome } from "./outcomes.ts";

const offered = (typed: string, allowWrite = false): string[] | undefined =>
  Effect.runSync(
    complete(typed, {
      offer: Effect.succeed({ agents: ["codex", "claude", "deep", "list"], allowWrite }),
      runs: Effect.succeed([
        outcome({ id: "ended" }),
        outcome({ id: "going", status: "running" }),
        outcome({ id: "wrote", ...changed("a") }),
      ]),
    }),
  )?.map(({ value }) => value);

describe("completion", () => {
  it.each([
    ["c", ["codex", "claude", "cancel"]],
    ["codex,c", ["codex,claude"]],
    ["doctor d", ["doctor deep"]],
    ["li", ["list"]],
    ["run li", ["run list"]],
    ["--model m co", ["--model m codex"]],
    ["review --b", ["review --base", "review --background"]],
    ["show ", ["show ended", "show going", "show wrote"]],
    ["cancel ", ["cancel going"]],
    ["resume ", ["resume ended", "resume wrote"]],
    ["apply ", ["apply wrote"]],
  ])("of %j offers what fits there", (typed, values) => {
    expect(offered(typed)).toEqual(values);
  });

  it.each(["codex", "codex c", "codex Why is --", "codex --model c", "list "])("of %j offers nothing", (typed) => {
    expect(offered(typed)).toBeUndefined();
  });

  it("offers implement only where writing is allowed", () => {
    expect([offered("im"), offered("im", true)]).toEqual([undefined, ["implement"]]);
  });
});
