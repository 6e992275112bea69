// Reaches Python through the page that frames this one: see host.js. It shows one lesson, and has no address.

import { display } from "./display.js";
import { boot, root } from "./dom.js";
import { showActivity } from "./notices.js";
import { addStage, changeDisplay, channel, show } from "./screen.js";

const PATIENCE_MS = 5000;
const frame = /** @type {HTMLElement} */ (frameElement);

/** A page with light text is a dark one. */
function followTheme() {
  const [red, green, blue] = (getComputedStyle(frame).color.match(/[\d.]+/g) ?? []).map(Number);
  const dark = red + green + blue > 450;
  if (dark !== display.dark) changeDisplay({ dark });
}

function fitFrame() {
  const { height } = document.body.getBoundingClientRect();
  if (height) frame.style.height = `${Math.ceil(height)}px`; // there is none while the host hides it
}

function connect(/** @type {Host} */ host) {
  const unsent = [];
  let silence = 0;
  host.onText = (text) => {
    clearTimeout(silence);
    silence = 0;
    channel.receive(text);
  };
  channel.connected((text) => {
    silence ||= setTimeout(() => showActivity("Python is busy, or has stopped. If it has stopped, run the lab again."), PATIENCE_MS);
    if (unsent.push(text) === 1) queueMicrotask(() => host.say(unsent.splice(0)));
  }, host.bundle);
}

display.embed = true;
followTheme();
setInterval(followTheme, 1000); // hosts have no event in common
show(addStage(boot.landing, ""));
new ResizeObserver(fitFrame).observe(document.body);
addEventListener("hosted", (event) => connect(/** @type {CustomEvent} */ (event).detail));

// The frame may be taller than the window, so a dialog opens level with the click that asked for it.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && !target.closest("dialog")) root.style.setProperty("--clicked", `${target.getBoundingClientRect().top}px`);
});
