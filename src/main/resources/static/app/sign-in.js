// Whoever signs in starts afresh, whatever the one before had open in this tab.
document.querySelector("a.primary")?.addEventListener("click", () => sessionStorage.clear());

document.querySelector("form")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  sessionStorage.clear();
  const response = await fetch("/session", { method: "POST", body: JSON.stringify({ key: document.querySelector("input").value }) });
  if (response.ok) location.replace(/^\/(check|audit|documents|api\/v1\/files\/.*)$/.test(location.pathname) ? location.pathname : "/");
  else document.querySelector(".problem").textContent = (await response.json()).detail;
});
