// The exported site as a SCORM package. The LMS comes first, since it says who the student is and where they were.

import "./enroll.js";
import "./exported.js";
import { pager } from "./contents.js";
import { boot, byId, make, root } from "./dom.js";
import { answersIn, attempt, isInLms, tryToEnroll } from "./enroll.js";
import { announce } from "./notices.js";
import { hasForfeited } from "./progress.js";
import { channel, current, stages, watchers } from "./screen.js";

const TYPING_RESTS_MS = 3000;
const LONGEST_WAIT_MS = 30_000;
const LOOKS_FOR_A_LATE_LMS = 3;
const LONGEST_PLACE = 255;
const UNSAVED = "Your course has not saved your latest answers. Stay on this page, and it will keep trying.";

const waitAfter = (/** @type {number} */ failures) => Math.min(1000 * 2 ** failures, LONGEST_WAIT_MS);
const badge = make("p", { id: "score" });
const trouble = make("p", { id: "lms-trouble", className: "message", hidden: true, role: "alert" });
trouble.append(make("span", {}), make("button", { type: "button", textContent: "Dismiss", onclick: () => Object.assign(trouble, { hidden: true }) }));
byId("theme").before(badge);
byId("notices").before(trouble);

function showBadge(/** @type {string[]} */ [main, detail, state]) {
  const parts = [make("b", { textContent: main }), make("span", { className: "detail", textContent: detail })];
  badge.replaceChildren(parts[0], " ", parts[1], " ", make("span", { className: "state", textContent: state }));
}

function showTrouble(/** @type {string} */ words) {
  const [text] = trouble.children;
  if (text.textContent !== words) [text.textContent, trouble.hidden] = [words, !words];
}

/** The numbers in a question depend on who is asked, so the page starts again once the LMS says. */
function awaitLms(failures = 0) {
  if (!isInLms && failures >= LOOKS_FOR_A_LATE_LMS) return;
  setTimeout(() => (tryToEnroll() ? location.reload() : awaitLms(failures + 1)), waitAfter(failures));
}

/** The lesson and step, and the widget's settings too if there is room. */
function placeNow() {
  const place = `lesson=${current.slug}&guide=${current.stepDue ?? current.step}`;
  return current.link && place.length + current.link.length < LONGEST_PLACE ? `${place}&${current.link}` : place;
}

function keepScore(/** @type {import("./attempt.js").Attempt} */ attempt) {
  const [{ questions }, { frame: noteFrame, link: followLink }] = [boot.homework, watchers];
  const asked = Object.values(questions).flatMap(Object.keys).length;
  const receipt = make("p", { id: "receipt" });
  pager.prepend(receipt);
  let [timer, failures] = [0, 0];

  function show() {
    const [score, count] = [`${Math.round(attempt.score)}%`, `${attempt.done} of ${asked} questions`];
    const state = !attempt.counts ? "Review only" : failures ? "Not saved" : attempt.done ? "Saved" : "";
    showBadge([`Score ${score}`, count, state]);
    const next = attempt.done < asked ? "You can leave, and come back for the rest." : "That is all of them. There is nothing to hand in.";
    receipt.textContent = attempt.counts && attempt.done && !failures ? `You have ${count} right, and your course has the score. ${next}` : "";
    const advice = attempt.hasCopy ? " If you must leave, open this again in the same browser to send them." : "";
    showTrouble(failures ? UNSAVED + advice : "");
  }

  function save() {
    clearTimeout(timer);
    attempt.place = placeNow();
    failures = attempt.save() ? 0 : failures + 1;
    if (failures) timer = setTimeout(save, waitAfter(failures - 1));
    show();
  }

  function saveSoon(ms = TYPING_RESTS_MS) {
    if (failures) return; // a retry is due anyway
    clearTimeout(timer);
    timer = setTimeout(save, ms);
  }

  watchers.frame = (stage, frame) => {
    noteFrame(stage, frame);
    const before = attempt.done;
    const news = Object.entries(questions[stage.slug]).filter(([name]) => frame[`progress:${name}`]);
    if (news.filter(([name, code]) => attempt.note(code, frame[`progress:${name}`])).length) save();
    else if (news.length) saveSoon();
    // After the reply's own news, which would take its place.
    if (attempt.done > before) queueMicrotask(() => announce(badge.textContent));
  };
  watchers.link = (inMotion) => {
    followLink(inMotion);
    saveSoon();
  };
  // An answer that is shown in one tab cannot earn the tick in another.
  addEventListener("storage", () => {
    attempt.readCopy();
    for (const stage of stages.values()) {
      const kept = answersIn(stage.slug);
      if (Object.entries(stage.answers).some(([name, own]) => kept[name] && hasForfeited(kept[name], own)))
        channel.send({ stage, name: "forget", value: kept });
    }
  });
  // A phone may close a hidden tab without another word.
  document.addEventListener("visibilitychange", () => document.hidden && save());
  addEventListener("online", save);
  addEventListener("beforeunload", (event) => {
    save();
    if (failures) event.preventDefault();
  });
  addEventListener("pagehide", () => {
    clearTimeout(timer);
    attempt.place = placeNow();
    attempt.leave(performance.now());
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  save();
}

root.classList.toggle("in-lms", isInLms);
if (attempt) keepScore(attempt);
else {
  awaitLms();
  showBadge([isInLms ? "Not connected" : "Not graded", isInLms ? "" : "outside your course", ""]);
  byId("lesson").inert = isInLms; // an answer given now would be for nobody's numbers, and lost
  if (isInLms)
    showTrouble(
      "Your course is not answering, so this cannot start yet. It will keep trying. If this goes on, close it and open it again from the course.",
    );
}
