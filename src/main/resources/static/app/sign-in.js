document.querySelector("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const response = await fetch("/session", { method: "POST", body: JSON.stringify({ key: document.querySelector("input").value }) });
  if (response.ok) location.reload();
  else document.querySelector(".problem").textContent = (await response.json()).detail;
});
