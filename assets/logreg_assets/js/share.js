// Taking things away: the link, the embed snippet, and copies to the clipboard.

const EMBED_SIZE = 'width="960" height="660"';

function hideableParts(stage) {
  const parts = [...stage.element.querySelectorAll("[data-control]")];
  return parts.map((element) => ({ element, name: element.dataset.control.toLowerCase() }));
}

function openShare(stage) {
  const titles = new Map(hideableParts(stage).map(({ element, name }) => [name, element.dataset.title]));
  const boxes = [...titles].map(([name, title]) => {
    const box = make("input", { type: "checkbox", value: name, checked: display.hide.includes(name) });
    const label = make("label", { className: "switch" });
    label.append(box, make("span", { textContent: title }));
    return label;
  });
  byId("share-hide").replaceChildren(...boxes);

  const local = location.protocol === "file:" || ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  byId("share-note").textContent = [
    stage.element.querySelector("[data-share-note]")?.dataset.shareNote,
    local && "This address works only on this computer. For others to open it, put the lab on a web host.",
  ].filter(Boolean).join(" ");
  fillShare(stage);
  byId("share-hide").onchange = () => fillShare(stage);
  byId("share-dialog").showModal();
}

function fillShare(stage) {
  const hide = [...byId("share-hide").querySelectorAll(":checked")].map((box) => box.value);
  const address = (embed) => addressOf(stage.slug, stage.link, { hide, embed, present: false });
  const source = address(true).replaceAll("&", "&amp;").replaceAll('"', "%22");
  byId("share-link").value = address(false);
  byId("share-embed").value =
    `<iframe src="${source}" title="Logistic Regression Lab: ${boot.titles[stage.slug]}" ` +
    `${EMBED_SIZE} style="border: 0; max-width: 100%"></iframe>`;
}

const textOf = (element) => element.value ?? element.textContent;

async function copyFrom(source, button) {
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  button.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(textOf(source));
    button.textContent = "Copied";
  } catch {
    button.textContent = "Press Ctrl+C"; // frames and plain HTTP are often denied the clipboard
  }
  announce(button.textContent);
  setTimeout(() => (button.textContent = button.label), 2500);
}

addEventListener("click", ({ target }) => {
  const copy = target.closest("[data-copy]");
  if (copy) copyFrom(byId(copy.dataset.copy), copy);
  if (target.closest("[data-close]")) target.closest("dialog").close();
});
