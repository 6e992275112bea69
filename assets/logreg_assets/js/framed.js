// Reaches Python through the page that frames this one: see host.js. It shows one lesson, and has no address.

import { display } from "./display.js";
import { boot, root } from "./dom.js";
import { showActivity } from "./notices.js";
import { addStage, changeDisplay, channel, show } from "./screen.js";

const PATIENCE_MS = 5000;
let silence = 0;

function connect(/** @type {MessagePort} */ port, /** @type {number} */ bundle) {
  const said = [];
  port.onmessage = ({ data }) => {
    if (typeof data !== "string") return data.dark === display.dark || changeDisplay({ dark: data.dark });
    clearTimeout(silence);
    silence = 0;
    channel.receive(data);
  };
  channel.connected((text) => {
    silence ||= setTimeout(() => showActivity("Python is busy, or has stopped. If it has stopped, run the lab again."), PATIENCE_MS);
    if (said.push(text) === 1) queueMicrotask(() => port.postMessage(said.splice(0)));
  }, bundle);
  new ResizeObserver(() => port.postMessage({ height: Math.ceil(document.body.getBoundingClientRect().height) })).observe(document.body);
}

addEventListener("message", ({ data, ports: [port], source }) => {
  if (source !== parent || !port) return;
  changeDisplay({ embed: true, dark: data.dark });
  show(addStage(boot.landing, ""));
  connect(port, data.bundle);
});

// The frame may be taller than the window, so a dialog opens level with the click that asked for it.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && !target.closest("dialog")) root.style.setProperty("--clicked", `${target.getBoundingClientRect().top}px`);
});
