// The dialog that gives the link and the embed snippet.

import { addressOf } from "./address.js";
import { display } from "./display.js";
import { all, boot, byId, make } from "./dom.js";
import { dialog } from "./notices.js";
import { current, hiddenAs } from "./screen.js";

const EMBED_SIZE = 'width="960" height="660"';

export function openShare() {
  const titles = new Map(current.find("[data-control]").map((part) => [hiddenAs(part), part.dataset.title]));
  const boxes = [...titles].map(([name, title]) => {
    const label = make("label", { className: "switch", onchange: fillShare });
    label.append(make("input", { type: "checkbox", value: name, checked: display.hide.includes(name) }), make("span", { textContent: title }));
    return label;
  });
  byId("share-hide").replaceChildren(...boxes);

  const local = location.protocol === "file:" || ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const notes = [
    current.find("[data-share-note]")[0]?.dataset.shareNote,
    local && "This address works only on this computer. For others to open it, put the lab on a web host.",
  ];
  byId("share-note").textContent = notes.filter(Boolean).join(" ");
  fillShare();
  dialog("share").showModal();
}

export function fillShare() {
  const hide = all(byId("share-hide"), ":checked").map((box) => box.value);
  const address = (embed) => addressOf(current, { hide, embed, present: false });
  const source = address(true).replaceAll("&", "&amp;").replaceAll('"', "%22");
  const title = `Logistic Regression Lab: ${boot.titles[current.slug]}`.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  byId("share-link").value = address(false);
  byId("share-embed").value = `<iframe src="${source}" title="${title}" ${EMBED_SIZE} style="border: 0; max-width: 100%"></iframe>`;
}
