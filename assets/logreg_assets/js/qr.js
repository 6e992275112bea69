// The link's QR code: small in Share, and filling the screen for a room.

import { ask } from "./ask.js";
import { all, byId } from "./dom.js";
import { dialog } from "./notices.js";
import { limitOf } from "./public_address.js";
import { current } from "./screen.js";

let wanted = "";

/** @param {{rows?: string[], problem?: string}} code */
function draw({ rows = [], problem = "" }) {
  const bars = rows.flatMap((row, y) => [...row.matchAll(/1+/g)].map(({ 0: run, index }) => `M${index} ${y}h${run.length}v1H${index}z`));
  for (const picture of all(document, "svg.qr")) {
    picture.toggleAttribute("hidden", !rows.length);
    picture.setAttribute("viewBox", `0 0 ${rows.length} ${rows.length}`);
    picture.firstElementChild?.setAttribute("d", bars.join(""));
  }
  for (const words of all(document, ".qr-problem")) words.textContent = problem;
  byId("enlarge").hidden = !rows.length;
}

export async function showCode(/** @type {string} */ link) {
  if (dialog("qr").open) return; // a code must hold still while it is being scanned
  const leftOut = current.isPrivate && !link.includes("table-data=") ? "Your table is not in this link." : "";
  byId("qr-limit").textContent = `${limitOf(link)} ${leftOut}`.trim();
  if (link === wanted) return;
  wanted = link;
  byId("qr-link").textContent = link.split("#")[0];
  draw({ problem: "Making the code…" });
  const code = await ask("qr", { link });
  if (link === wanted) draw(code);
}

byId("enlarge").onclick = () => dialog("qr").showModal();
