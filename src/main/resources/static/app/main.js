import { button, problem } from "./dom.js";

const VIEWS = { "/": "ask", "/check": "check", "/audit": "audit", "/documents": "documents" };

document.getElementById("theme").addEventListener("click", () => {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
});

const link = document.querySelector(`nav a[href="${location.pathname}"]`);
link.setAttribute("aria-current", "page");
document.title = `${link.textContent} · Plumbline`;

fetch("/session").then((response) => response.json()).then(({ name }) => {
  const signOut = () => fetch("/session", { method: "DELETE" }).then(() => location.reload());
  if (name) document.getElementById("tools").prepend(button(`Sign out ${name}`, signOut, ".quiet"));
});

const main = document.getElementById("view");
main.className = VIEWS[location.pathname];
import(`./${main.className}.js`).then((view) => view.show(main)).catch((error) => main.append(problem(error)));
