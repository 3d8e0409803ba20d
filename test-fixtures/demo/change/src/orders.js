const newestFirst = (a, b) => b.placedAt - a.placedAt;

/** One page of orders, newest first. Pages count from 1. */
export function listOrders(orders, page = 1, size = 10) {
  const start = (page - 1) * size;
  return orders.toSorted(newestFirst).slice(start, start + size - 1);
}
