// The presenter's keys. They work only while presenting, and yield to any input that uses them.

import { display } from "./display.js";
import { byId } from "./dom.js";
import { dialog } from "./notices.js";
import { changeDisplay, current } from "./screen.js";

function wantsKey(/** @type {Element} */ focused, /** @type {string} */ key) {
  if (focused.matches("input[type=text], textarea")) return true;
  return key.startsWith("page") && focused.matches("input[type=range], .scrolls");
}

export function listenToKeys(/** @type {(offset: number) => void} */ turn) {
  const press = (name) => {
    const buttons = current.find(`button[name=${name}]`);
    buttons.find((button) => button.offsetParent)?.click();
  };
  const commands = {
    t: () => press("train"),
    s: () => press("step"),
    r: () => press("reset"),
    n: () => turn(1),
    pagedown: () => turn(1),
    p: () => turn(-1),
    pageup: () => turn(-1),
    ...Object.fromEntries([1, 2, 3, 4].map((part) => [part, () => changeDisplay({ part })])),
    "?": () => dialog("keys").showModal(),
  };
  byId("show-keys").onclick = commands["?"];
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!display.present || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(commands, key)) return;
    if (document.querySelector("dialog[open]") || wantsKey(document.activeElement ?? document.body, key)) return;
    event.preventDefault();
    commands[key]();
  });
}
