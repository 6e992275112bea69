// What the page says outside the lesson: notices, progress, and speech for screen readers.

const byId = (id) => document.getElementById(id);
const make = (name, properties) => Object.assign(document.createElement(name), properties);
const boot = JSON.parse(byId("boot").textContent);
const librariesLoaded = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

function notify(text) {
  const list = byId("notices");
  if ([...list.children].some((notice) => notice.firstChild.textContent === text)) return;
  const notice = make("p", { className: "message" });
  const dismiss = make("button", { type: "button", textContent: "Dismiss" });
  dismiss.onclick = () => notice.remove();
  notice.append(make("span", { textContent: text }), dismiss);
  list.append(notice);
}

function clearNotices() {
  byId("notices").replaceChildren();
}

// With no words it goes away; with no fraction the bar does not claim to know how far along it is.
function showActivity(words, fraction) {
  const activity = byId("activity");
  const [text, bar] = activity.children;
  activity.hidden = !words;
  if (text.textContent !== (words ?? "")) text.textContent = words ?? "";
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.value = fraction;
}

let announcement;
function announce(text) {
  if (!text) return;
  clearTimeout(announcement);
  announcement = setTimeout(() => (byId("announcer").textContent = text), 600);
}
