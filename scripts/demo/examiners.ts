import type { ModelRequest } from "../../packages/verify/src/index.ts";
import { FILE, numberAfter, type Part, resultsOf, withOrders } from "./reviewers.ts";

const SCRIPT = `node --input-type=module -e 'import { listOrders } from "./${FILE}";
const { length } = listOrders(Array(20).fill({ placedAt: 0 }));
console.log("a page of 10 has", length); process.exit(length === 10 ? 0 : 1)'`;

const PATCH = `--- a/${FILE}
+++ b/${FILE}
@@ -6,2 +6,2 @@
-  return orders.toSorted(newestFirst).slice(start, start + size - 1);
+  return orders.toSorted(newestFirst).slice(start, start + size);
 }
`;

const TRY = withOrders(`console.log("page-size=" + listOrders(orders).length, "first-id=" + orders[0].id)`);

/** The findings that a request asks about. A reviewer's request has none. */
export const findingsIn = ({ prompt }: ModelRequest): Array<{ id: string; title: string }> =>
  (prompt.split("## Other findings")[0]?.match(/^\{"id".*/gm) ?? []).map((line) => JSON.parse(line));

/** Runs the sample, then says only what its output shows. */
export const EXAMINER: Part = (request) => {
  if (request.toolResults.length === 0) return { shell: TRY };
  const [size, first] = ["page-size", "first-id"].map((name) => numberAfter(name, resultsOf(request)));
  if (size === undefined) return { status: 400, message: `The sample did not run: ${resultsOf(request)}` };
  const verdicts = findingsIn(request).map(({ id, title }) => {
    const none = { id, duplicateOf: null, script: null, patch: null };
    if (title.includes("reordered")) {
      return first === 0
        ? { ...none, verdict: "rejected", reason: "toSorted makes a copy. I ran it, and the array kept its order." }
        : { ...none, verdict: "confirmed", reason: "I ran it, and the array was reordered." };
    }
    const reason = `I ran it, and a page had ${size} orders.`;
    return size === 10
      ? { ...none, verdict: "rejected", reason }
      : { ...none, verdict: "confirmed", reason, script: SCRIPT, patch: PATCH };
  });
  return { data: { verdicts } };
};
