import type { Adapter, Containment } from "@pi-cli-subagent/core";
import { type Plugin, toAdapter } from "@pi-cli-subagent/plugin-host";
import { type SandboxOptions, sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import * as Effect from "effect/Effect";
import { type AgentReport, CHECK_IDS, CHECKS, PROMISES } from "./report.ts";
import { verify } from "./verify.ts";

/** Vitest's `test`, or Jest's. */
export type TestFunction = (name: string, body: () => Promise<void>, timeoutMs: number) => unknown;

export interface ConformanceOptions {
  /** Where `PATH` and `TMPDIR` come from. Default: this process's variables. */
  readonly env?: SandboxOptions["env"];
  readonly containment?: Containment | undefined;
}

const TIMEOUT_MS = 10 * 60_000;

/**
 * Declares one test for each of `verify`'s checks on each adapter. The first of them does the runs for all.
 * A gap that the outcome reports passes; an attempt that never ran does not.
 */
export const conformance = (
  test: TestFunction,
  subject: Plugin | Adapter,
  { env, containment }: ConformanceOptions = {},
): void => {
  const adapters =
    "apiVersion" in subject
      ? (subject.adapters ?? []).map((one) => toAdapter(one, { plugin: subject.name }))
      : [subject];
  if (adapters.length === 0) {
    test(
      `${subject.name} has an adapter`,
      () => Promise.reject(new Error("The plugin has no adapter to check.")),
      TIMEOUT_MS,
    );
  }
  for (const adapter of adapters) {
    let reports: Promise<ReadonlyArray<AgentReport>> | undefined;
    const run = verify({ adapters: [adapter], containment }).pipe(
      Effect.map(({ agents }) => agents),
      Effect.provide(sandboxLayer({ env })),
    );
    for (const id of CHECK_IDS) {
      const [promise, title] = CHECKS[id];
      const body = async (): Promise<void> => {
        reports ??= Effect.runPromise(run);
        for (const { problem, checks } of await reports) {
          if (problem) throw new Error([problem.message, problem.hint ?? ""].join("\n"));
          const broken = checks.find(
            (check) => check.id === id && (check.status === "failed" || check.status === "not-shown"),
          );
          if (broken) throw new Error(`${broken.status}: ${broken.detail}\n${broken.fix}`);
        }
      };
      test(`${adapter.name}: ${PROMISES[promise]}: ${title}`, body, TIMEOUT_MS);
    }
  }
};
