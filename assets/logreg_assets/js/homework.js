// A student's results, or their key, to print or save. Python writes the page: see course/homework.py.

import { addressOf } from "./address.js";
import { ask } from "./ask.js";
import { answersTo, progress } from "./contents.js";
import { display } from "./display.js";
import { all, boot, byId, on, pause } from "./dom.js";
import { takeDownload } from "./files.js";
import { dialog } from "./notices.js";
import { current, stages } from "./screen.js";
import { keepNameInTab, tidied } from "./student.js";
import { recordOf, sourceOf } from "./table_choice.js";

const box = dialog("homework");
const paper = byId("sheet").attachShadow({ mode: "open" }); // its styles are its own, as they are in a saved copy
let isKey = false;
let latest = 0;
/** @type {{title?: string, page?: string, problem?: string}} */ let sheet = {};

function showSheet(/** @type {typeof sheet} */ news, busy = false) {
  sheet = news;
  byId("homework-note").textContent = sheet.problem ?? "";
  byId("sheet").ariaBusy = String(busy);
  for (const id of ["print-sheet", "save-sheet"]) byId(id).ariaDisabled = String(!sheet.page);
  if (!busy) paper.replaceChildren(...new DOMParser().parseFromString(sheet.page ?? "", "text/html").body.children);
}

async function fill() {
  const [turn, slugs] = [++latest, all(byId("homework-lessons"), ":checked").map(({ value }) => value)];
  if (!slugs.length) return showSheet({ problem: "Choose at least one lesson." });
  showSheet({ problem: paper.children.length ? "" : "Making the page…" }, true);
  await pause(250); // a name is typed a letter at a time, and a long key takes Python seconds
  if (turn !== latest) return;
  const made = await ask("homework", {
    student: isKey ? tidied(byId("student").value) : display.student,
    date: new Date().toLocaleString("en-US", { dateStyle: "long", timeStyle: "short" }),
    lessons: Object.fromEntries(slugs.map((slug) => [slug, answersTo(slug)])),
    sources: Object.fromEntries(slugs.map((slug) => [slug, sourceOf(slug) ?? null])),
    ...(isKey && { rounds: Number(byId("rounds").value) }),
  });
  if (turn === latest) showSheet(made);
}

/** @param {string} kind "results" or "key" */
export function openHomework(kind) {
  isKey = kind === "key";
  progress.load();
  const begun = Object.keys(boot.titles).filter((slug) => progress.lessons.has(recordOf(slug)));
  const chosen = isKey || display.embed || !begun.length ? [current.slug] : begun;
  for (const input of all(byId("homework-lessons"), "input")) input.checked = chosen.includes(input.value);
  for (const part of all(box, "[data-only]")) part.hidden = part.dataset.only !== kind;
  byId("student").value = display.student;
  paper.replaceChildren();
  dialog("contents").close();
  box.showModal();
  fill();
}

/** Every lesson's numbers change with the name, so the page starts again. */
function takeName() {
  const student = tidied(byId("student").value);
  if (student === display.student) return;
  if ([...stages.values()].some((stage) => stage.resume) && !("warned" in box.dataset)) {
    box.dataset.warned = "";
    byId("homework-note").textContent = "A new name reloads the page, which closes your table. Press the button again to go ahead.";
    return;
  }
  if (display.questions) keepNameInTab(student);
  location.assign(addressOf(current, { student }));
}

// Not a form, which a sandboxed frame may not submit.
byId("use-name").onclick = takeName;
on(box, "keydown", "#student", (_, { key }) => key === "Enter" && !isKey && takeName());
on(box, "input", "input", ({ id }) => (isKey || id !== "student") && fill());
on(document, "click", "[data-results]", () => openHomework("results"));
byId("print-sheet").onclick = () => {
  if (!sheet.title) return;
  const { title } = document;
  document.title = sheet.title; // which names the PDF
  addEventListener("afterprint", () => Object.assign(document, { title }), { once: true });
  print();
};
byId("save-sheet").onclick = () => {
  if (sheet.page)
    takeDownload({
      name: `${sheet.title
        ?.match(/[\p{L}\p{M}\p{N}]+/gu)
        ?.join("-")
        .slice(0, 80)}.html`,
      index: 0,
      count: 1,
      text: sheet.page,
    });
};
box.onclose = () => {
  latest++;
  showSheet({}); // so that a key does not linger on a shared screen
};
