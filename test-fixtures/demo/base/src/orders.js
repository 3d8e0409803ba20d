const newestFirst = (a, b) => b.placedAt - a.placedAt;

/** Every order, newest first. */
export function listOrders(orders) {
  return orders.toSorted(newestFirst);
}
