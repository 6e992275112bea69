// The presenter's keys. They work only while presenting, and yield to any input that uses them.

function wantsKey(focused, key) {
  if (focused.matches("input[type=text], textarea, select")) return true;
  return key.startsWith("page") && focused.matches("input[type=range], .scrolls");
}

function listenToKeys({ current, turn, showPart }) {
  const press = (name) => [...current().element.querySelectorAll(`button[name=${name}]`)].find((button) => button.offsetParent)?.click();
  const commands = {
    t: () => press("train"),
    s: () => press("step"),
    r: () => press("reset"),
    n: () => turn(1),
    pagedown: () => turn(1),
    p: () => turn(-1),
    pageup: () => turn(-1),
    1: () => showPart(1),
    2: () => showPart(2),
    3: () => showPart(3),
    "?": () => byId("keys-dialog").showModal(),
  };
  byId("show-keys").onclick = commands["?"];
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!display.present || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(commands, key)) return;
    if (document.querySelector("dialog[open]") || wantsKey(document.activeElement, key)) return;
    event.preventDefault();
    commands[key]();
  });
}
