// The dialog behind each plot's Save button.

import { all, make, on } from "./dom.js";
import { pictureOf } from "./picture.js";

const CONTENTS = `
  <div class="dialog-head"><h2 id="save-title">Save as a picture</h2><button type="button" data-close>Close</button></div>
  <div class="stack">
    <div class="row">
      <div class="choice" role="radiogroup" aria-label="What it shows">
        <label><input type="radio" name="saved" value="all" checked><span>Everything</span></label>
        <label><input type="radio" name="saved" value="points"><span>Points only</span></label>
      </div>
      <button type="button" class="primary" autofocus>Download PNG</button>
    </div>
    <img alt="">
    <p class="hint" role="status"></p>
  </div>`;
const HINT = "Sharp at 6.5 inches wide. If the download is blocked, right-click or hold the picture to copy it.";

const inFileName = (/** @type {string} */ words) => (words.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");

function openDialog(/** @type {Control} */ button) {
  const figure = /** @type {Element} */ (button.closest(".figure"));
  const lesson = figure.closest(".lesson")?.className.match(/\bin-(\S+)/)?.[1];
  const dialog = make("dialog", { id: "save-dialog", innerHTML: CONTENTS });
  const [choice, download, preview, hint] = all(dialog, ".choice, .primary, img, .hint");
  dialog.setAttribute("aria-labelledby", "save-title");
  choice.hidden = !("points" in button.dataset);

  let drawing = Promise.resolve("");
  function draw(/** @type {boolean} */ onlyData) {
    // In turn, so that the last choice is the one that stays.
    drawing = drawing.then(async () => {
      try {
        const picture = await pictureOf(figure, onlyData);
        URL.revokeObjectURL(preview.src);
        Object.assign(preview, { src: URL.createObjectURL(picture), alt: onlyData ? "The points, with no model" : button.value });
        hint.textContent = HINT;
        return `${inFileName(`${lesson} ${onlyData ? "points only" : button.value}`)}.png`;
      } catch (error) {
        hint.textContent = "The browser could not draw the picture. Close this and try again.";
        reportError(error);
        return "";
      }
    });
  }
  on(dialog, "change", "input", ({ value }) => draw(value === "points"));
  download.onclick = async () => {
    const name = await drawing;
    if (name) make("a", { download: name, href: preview.src }).click();
  };
  dialog.onclose = () => {
    dialog.remove();
    setTimeout(() => URL.revokeObjectURL(preview.src), 60_000); // a download may still be reading it
  };
  // It starts as the plot is on screen.
  const bare = !choice.hidden && Boolean(figure.closest(".bare"));
  all(choice, "input")[Number(bare)].checked = true;
  draw(bare);
  document.body.append(dialog);
  dialog.showModal();
}

on(document, "click", ".caption .save", openDialog);
