// The questions of a conversation that have no answer yet. They outlast a reload, even if the server never got them.

let isLeaving = false;
addEventListener("beforeunload", () => (isLeaving = true));

export function unanswered(conversationId) {
  const key = `unanswered ${conversationId}`;
  const all = () => JSON.parse(sessionStorage.getItem(key) ?? "[]");
  const without = (id) => all().filter((each) => each.id !== id);
  return {
    all,
    put: (request) => sessionStorage.setItem(key, JSON.stringify([...without(request.id), { ...request, time: new Date() }])),
    remove: (id) => sessionStorage.setItem(key, JSON.stringify(without(id))),
    clear: () => sessionStorage.removeItem(key),
    /** A request that leaving the page cuts off has not failed. */
    isLeaving: () => isLeaving,
  };
}
