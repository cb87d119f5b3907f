// A page's state, kept in the query of its address, so that a reload, a link and Back all work.

export const state = () => Object.fromEntries(new URLSearchParams(location.search));

export const addressOf = (values) => {
  const query = new URLSearchParams(Object.entries(values).filter(([, value]) => value != null && value !== ""));
  return location.pathname + (query.size ? `?${query}` : "");
};

/** Tells those who listen for popstate, as Back does. Typing replaces the entry in the history, where a choice adds one. */
export function go(values, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](replace ? history.state : { isOurs: true }, "", addressOf(values));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Calls `show` now, and whenever what `select` takes from the state has changed. */
export function follow(select, show) {
  let shown;
  function update() {
    const selected = select(state());
    if (shown !== (shown = JSON.stringify(selected))) show(selected);
  }
  addEventListener("popstate", update);
  update();
}
