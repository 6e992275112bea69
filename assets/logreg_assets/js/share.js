// The dialog that gives the link and the embed snippet.

import { addressOf } from "./address.js";
import { all, boot, byId, make } from "./dom.js";
import { dialog } from "./notices.js";
import { limitOf, PublicAddress } from "./public_address.js";
import { showCode } from "./qr.js";
import { current, hiddenAs, partInUse } from "./screen.js";
import { offerTable, tableInShare } from "./share_table.js";

const EMBED = 'allow="clipboard-write" style="border: 0; max-width: 100%"';
const home = location.href.split(/[?#]/)[0];
const publicAddress = new PublicAddress(home, () => localStorage);
let previewTimer = 0;

const forOthers = (/** @type {string} */ address) => (publicAddress.value || home) + address.slice(home.length);

const escaped = (/** @type {string} */ text) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
const ticked = (/** @type {string} */ id) => all(byId(id), ":checked").map((input) => input.value);

function option(/** @type {string} */ title, /** @type {object} */ input, /** @type {() => void} */ onchange) {
  const label = make("label", { className: "switch", onchange });
  label.append(make("input", input), make("span", { textContent: title }));
  return label;
}

export function openShare() {
  const scenes = current.find(".intro :is(h1, h2)").map((title, index) => {
    const input = { type: "radio", name: "share-part", value: index + 1, checked: index + 1 === partInUse() };
    return option(title.textContent, input, fillShare);
  });
  byId("share-part").replaceChildren(...scenes);
  Object.assign(byId("share-part").parentElement ?? {}, { hidden: scenes.length < 2 });

  const titles = new Map(current.find("[data-control]").map((part) => [hiddenAs(part), String(part.dataset.title)]));
  const hidden = current.hideInShare ?? current.hide;
  const keep = () => {
    current.hideInShare = ticked("share-hide");
    fillShare();
  };
  byId("share-hide").replaceChildren(
    ...[...titles].map(([value, title]) => option(title, { type: "checkbox", value, checked: hidden.includes(value) }, keep)),
  );

  offerTable(fillShare);
  Object.assign(byId("share-questions").parentElement ?? {}, { hidden: !current.find("[data-question]").length });
  showPublic(publicAddress.value);
  dialog("share").showModal();
  fillShare();
}

export function fillShare() {
  const [hide, part] = [ticked("share-hide"), Number(ticked("share-part")[0] ?? 1)];
  const questions = byId("share-questions").checked;
  const address = (embed) => addressOf(current, { hide, part, embed, questions, present: false, ...tableInShare() });
  const title = `Logistic Regression Lab: ${boot.titles[current.slug]}`;
  const [link, limit] = [forOthers(address(false)), limitOf(forOthers(home))];
  byId("share-limit").textContent = limit && `${limit} If the lab is also on a web host, give that address below.`;
  byId("share-link").value = link;
  showCode(link);
  byId("share-embed").value =
    `<iframe src="${escaped(forOthers(address(true)))}" title="${escaped(title)}" width="960" height="${questions ? 780 : 660}" ${EMBED}></iframe>`;
  // The preview is a whole lab, so it waits for the choosing to rest.
  clearTimeout(previewTimer);
  previewTimer = setTimeout(() => {
    const [frame, src] = [all(byId("share-preview"), "iframe")[0], address(true)];
    if (frame?.src !== src) byId("share-preview").replaceChildren(make("iframe", { src, title: "Preview" }));
  }, 400);
}

/** The code of what is on screen, filling it. */
export function showCodeToRoom() {
  showCode(forOthers(addressOf(current, { embed: false, present: false })));
  dialog("qr").showModal();
}

function showPublic(/** @type {string} */ text, problem = "") {
  Object.assign(byId("share-public"), { value: text, ariaInvalid: problem ? "true" : null });
  byId("share-problem").textContent = problem;
}

byId("share-questions").onchange = fillShare;
byId("share-public").onchange = () => {
  const typed = byId("share-public").value;
  try {
    publicAddress.set(typed);
    showPublic(publicAddress.value);
  } catch (refusal) {
    showPublic(typed, /** @type {Error} */ (refusal).message);
  }
  fillShare();
};

dialog("share").onclose = () => {
  clearTimeout(previewTimer);
  byId("share-preview").replaceChildren();
};
