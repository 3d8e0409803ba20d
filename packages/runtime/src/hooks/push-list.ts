import { InvalidRequest } from "@pi-cli-subagent/core";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { type Graph, walk } from "./history.ts";

/** One line of git's list. An id is `undefined` for a ref that is being deleted, or that the remote lacks. */
export interface Update {
  /** The remote's name for it, in full. */
  readonly ref: string;
  readonly local: string | undefined;
  readonly remote: string | undefined;
}

/** The local name is whatever was typed, such as `HEAD@{1 day ago}`, so it may hold spaces. */
const LINE = /^.+ ([0-9a-f]{40}|[0-9a-f]{64}) ([^ ]+) ([0-9a-f]{40}|[0-9a-f]{64})$/s;

const unlessZero = (id: string): string | undefined => (/^0+$/.test(id) ? undefined : id);

export const readPushList = (input: string): Effect.Effect<ReadonlyArray<Update>, InvalidRequest> =>
  Effect.forEach(input.split(/\r?\n/).filter(Boolean), (line) => {
    const [, local = "", ref, remote = ""] = LINE.exec(line) ?? [];
    if (ref !== undefined) return Effect.succeed({ ref, local: unlessZero(local), remote: unlessZero(remote) });
    return Effect.fail(
      new InvalidRequest({
        message: `"${oneLine(line, 80)}" is not a line of git's list of what is being pushed.`,
        hint: "Give this hook the standard input that git gives to pre-push.",
      }),
    );
  });

export interface Tip {
  readonly ref: string;
  readonly commit: string;
}

/** The new commits of one ref. */
export interface Part extends Tip {
  readonly count: number;
  /** The commits that they start from, which the remote or an earlier part has. */
  readonly starts: ReadonlyArray<string>;
}

/**
 * Shares the new commits among the refs, each to one. Branches go from the oldest, so that every branch is reviewed
 * as it will stand. Tags go last and from the newest, so that a hundred old releases do not cost a hundred reviews.
 */
export const splitPush = (graph: Graph, tips: ReadonlyArray<Tip>): ReadonlyArray<Part> => {
  const ages = new Map([...graph.keys()].map((id, age) => [id, age]));
  const rank = ({ ref, commit }: Tip): number => (ages.get(commit) ?? 0) * (ref.startsWith("refs/tags/") ? 1 : -1);
  const isTag = ({ ref }: Tip): number => Number(ref.startsWith("refs/tags/"));
  const left = new Map(graph);
  return tips
    .toSorted((a, b) => isTag(a) - isTag(b) || rank(a) - rank(b))
    .flatMap((tip) => {
      const { commits, starts } = walk(left, [tip.commit]);
      for (const id of commits) left.delete(id);
      return commits.length === 0 ? [] : [{ ...tip, count: commits.length, starts }];
    });
};
