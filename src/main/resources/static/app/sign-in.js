// Whoever signs in starts afresh, whatever the one before had open in this tab, and comes back to the address that they asked for.
const wanted = /^\/(check|audit|documents|inbox|api\/v1\/files\/.*)?$/.test(location.pathname)
  ? location.pathname + location.search + location.hash
  : sessionStorage.returnTo ?? "/";

document.querySelectorAll('a[href^="/oauth2/"]').forEach((link) =>
  link.addEventListener("click", () => {
    sessionStorage.clear();
    sessionStorage.returnTo = wanted; // the issuer sends everyone to "/", from where main.js goes on
  }));

document.querySelector("form")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  sessionStorage.clear();
  const response = await fetch("/session", { method: "POST", body: JSON.stringify({ key: document.querySelector("input").value }) });
  if (!response.ok) return (document.querySelector(".problem").textContent = (await response.json()).detail);
  history.replaceState(null, "", wanted);
  location.reload();
});
