import { send } from "./api.js";
import { button, problem } from "./dom.js";

const VIEWS = { "/": "ask", "/check": "check", "/audit": "audit", "/documents": "documents", "/inbox": "inbox" };

document.getElementById("theme").addEventListener("click", () => {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
});

const link = document.querySelector(`nav a[href="${location.pathname}"]`);
link.setAttribute("aria-current", "page");
document.title = `${link.textContent} · Plumbline`;

async function signOut() {
  await send("/session", { method: "DELETE" });
  sessionStorage.clear();
  location.assign("/");
}

const main = document.getElementById("view");
main.className = VIEWS[location.pathname];

async function show() {
  const { returnTo = "/" } = sessionStorage;
  delete sessionStorage.returnTo;
  if (returnTo !== "/") return location.replace(returnTo);
  const [session, view] = await Promise.all([send("/session").then((response) => response.json()), import(`./${main.className}.js`)]);
  const { name, roles, owner } = session;
  document.querySelectorAll("nav a").forEach((each) => (each.hidden = !each.dataset.role.split(" ").some((role) => (role === "owner" ? owner : roles.includes(role)))));
  if (name) document.getElementById("tools").prepend(button(`Sign out ${name}`, () => signOut().catch((error) => main.prepend(problem(error))), ".quiet"));
  const first = document.querySelector("nav a:not([hidden])");
  return link.hidden && first ? location.replace(first.href) : view.show(main, session);
}

show().catch((error) => main.append(problem(error)));
addEventListener("pageshow", (event) => event.persisted && location.reload()); // Back must not show a page after signing out
