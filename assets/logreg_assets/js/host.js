// Runs in a notebook or a Panel page. It shows the lab in a frame, which keeps the two pages' styles and Bokehs
// apart, and relays its messages. hosts/framed.py is the other end. It imports nothing, because it is sent alone.

const newName = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

function unpacked(/** @type {string} */ text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).text();
}

/** Messages are numbered, because Panel and marimo may deliver them out of order. */
function converse(/** @type {HTMLIFrameElement} */ frame, /** @type {(message: object) => void} */ send, /** @type {number} */ bundle) {
  const [view, early] = [newName(), new Map()];
  let [said, heard] = [0, 0];
  // Plain calls: after a key press, a browser may hold a posted message back until it has painted.
  /** @type {Host} */ const host = { bundle, say: (texts) => send({ view, number: said++, texts }), onText() {} };
  frame.contentWindow?.dispatchEvent(new CustomEvent("hosted", { detail: host }));
  return {
    hear(message) {
      if (message.view === view) early.set(message.number, message.texts);
      while (early.has(heard)) {
        const texts = early.get(heard);
        early.delete(heard++);
        for (const text of texts) host.onText(text);
      }
    },
    close: () => host.say(null),
  };
}

/** @param {{model: any, el: HTMLElement}} widget as anywidget gives it, or Panel */
function render({ model, el }) {
  const inPanel = Boolean(model.send_msg);
  const send = (message) => (inPanel ? model.send_msg(message) : model.send(message));
  const [asker, frame] = [newName(), Object.assign(document.createElement("iframe"), { title: "Logistic Regression Lab" })];
  frame.style.cssText = "display: block; width: 100%; height: 600px; border: 0; border-radius: 8px";
  /** @type {ReturnType<typeof converse> | null} */ let conversation = null;

  function hangUp() {
    conversation?.close();
    conversation = null;
  }
  // A frame loads afresh whenever its host moves it.
  frame.onload = () => {
    hangUp();
    conversation = converse(frame, send, inPanel ? 3 : 8); // each message has a notebook show its kernel as busy, and then idle
  };
  async function hear(message) {
    if (message.view !== asker) return conversation?.hear(message);
    frame.srcdoc = await unpacked(message.page);
    el.replaceChildren(frame);
  }
  function remove() {
    model.off("msg:custom", hear);
    removeEventListener("pagehide", hangUp);
    hangUp(); // last, because it throws if the kernel has gone
  }

  el.textContent = inPanel ? "The lab is waiting for Python." : "The lab is waiting for Python. If nothing is running, run this cell.";
  model.on("msg:custom", hear);
  addEventListener("pagehide", hangUp);
  send({ view: asker, page: true });
  return inPanel ? model.on("remove", remove) : remove;
}

export default { render };
