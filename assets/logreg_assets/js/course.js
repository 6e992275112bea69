// Puts the page together: which lesson is on screen, and what each reply changes.

const slugs = Object.keys(boot.titles);
const stages = new Map();
const beforeReload = history.state ?? {};
let current;

const channel = new Channel({ current: () => current, onReply: takeReply, onLost: forgetPython });

function remember(method) {
  const links = { ...beforeReload.links };
  for (const [slug, stage] of stages) links[slug] = stage.link;
  const hadTable = [...stages.values()].some((stage) => stage.resume);
  writeAddress(addressOf(current.slug, current.link), { links, hadTable }, method);
}

function stageFor(slug, link = beforeReload.links?.[slug] ?? "") {
  if (!stages.has(slug)) {
    const stage = new Stage(slug, link);
    if (display.embed) stage.home = link;
    stages.set(slug, stage);
    if (boot.lessons[slug]) {
      lay(stage, boot.lessons[slug].layout);
      stage.apply(boot.lessons[slug].frame);
      // A picture that was drawn without the link is only a stand-in.
      stage.element.classList.toggle("provisional", Boolean(link) && !boot.lessons[slug].linked);
    }
  }
  return stages.get(slug);
}

function lay(stage, layout) {
  stage.lay(layout);
  listen(stage, channel);
}

function takeReply(stage, reply, events) {
  if (!channel.inFlight.size && !channel.queue.length) showActivity(null);
  reply.notices.forEach(notify);
  if (reply.failed) {
    stage.running = false;
    if (!stage.answered && stage.link) Object.assign(stage, { link: "", opened: false }); // start afresh
    stage.apply({}, (name) => channel.isBusy(stage, name));
    return;
  }
  const first = !stage.answered;
  if (reply.layout && !stage.plots) lay(stage, reply.layout);
  Object.assign(stage, { link: reply.link, resume: reply.resume, running: reply.running, answered: true });
  stage.apply(reply.frame, (name) => channel.isBusy(stage, name));
  if (reply.table) {
    byId("table-dialog").lastElementChild.innerHTML = reply.table;
    byId("table-dialog").showModal();
  }
  if (stage !== current) return;
  if (first) {
    stage.takeNews();
    arrange(stage);
  } else if (!stage.running) announce(stage.takeNews());
  followLink(stage.running || events.some((event) => event.supersedes));
}

function forgetPython() {
  for (const stage of stages.values()) {
    stage.opened = stage.answered = false;
    resendFiles(stage, channel);
  }
  delete root.dataset.ready;
}

// Changing the address costs a browser more than a paint does, so it waits for a drag to rest.
let addressTimer;
let addressWrittenAt = 0;
function followLink(inMotion = false) {
  const write = () => {
    addressWrittenAt = performance.now();
    if (current.answered) remember();
    byId("full-screen").href = addressOf(current.slug, current.link, { embed: false, hide: [] });
    if (byId("share-dialog").open) fillShare(current);
  };
  clearTimeout(addressTimer);
  const overdue = performance.now() - addressWrittenAt > (inMotion ? 2000 : 100);
  addressTimer = setTimeout(write, overdue ? 0 : 200);
}

async function arrange(stage) {
  if (!stage.plots) return;
  const parts = stage.element.querySelectorAll("[data-part]");
  display.part = stage.part = Math.min(display.part, parts.length);
  for (const part of parts) part.classList.toggle("shown", Number(part.dataset.part) === display.part);
  for (const heading of stage.element.querySelectorAll(".intro h2")) heading.ariaLevel = display.embed || display.present ? 1 : null;
  for (const { element, name } of hideableParts(stage)) element.classList.toggle("left-out", display.hide.includes(name));
  if (stage.answered) stage.element.classList.remove("provisional");
  await stage.mount();
  if (stage === current && stage.answered) root.dataset.ready = stage.slug;
}

function showLesson(slug, link) {
  if (current?.running || channel.isBusy(current, "train")) channel.send(current, "train", "pause");
  current = stageFor(slug, link);
  delete root.dataset.ready;
  byId("lesson").replaceChildren(current.element);
  document.title = `${boot.titles[slug]} · Logistic Regression Lab`;
  for (const item of document.querySelectorAll(".masthead [data-lesson]")) {
    item.ariaCurrent = item.dataset.lesson === slug ? "page" : null;
    if (item.ariaCurrent) item.parentElement.scrollLeft = item.offsetLeft - innerWidth / 2 + item.offsetWidth / 2;
  }
  for (const [id, offset, word] of [["previous", -1, "Previous"], ["next", 1, "Next"]]) {
    const neighbor = slugs[slugs.indexOf(slug) + offset];
    const anchor = Object.assign(byId(id), { hidden: !neighbor, href: `?lesson=${neighbor}` });
    anchor.dataset.lesson = neighbor;
    anchor.replaceChildren(make("small", { textContent: word }), " ", boot.titles[neighbor] ?? "");
  }
  arrange(current);
  channel.pump();
}

function goTo(slug) {
  if (!slug || slug === current.slug) return;
  if (current.answered) remember();
  clearNotices();
  display.part = stages.get(slug)?.part ?? 1;
  showLesson(slug);
  remember("pushState");
  scrollTo(0, 0);
  byId("lesson").focus({ preventScroll: true });
  announce(document.title);
}

function changeDisplay(changes) {
  Object.assign(display, changes);
  applyDisplay();
  arrange(current);
  remember();
}

function followAddress() {
  const { slug, link } = readAddress();
  applyDisplay();
  showLesson(slug, link);
  followLink();
}

addEventListener("click", (event) => {
  const anchor = event.target.closest("a[data-lesson]");
  if (anchor && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    goTo(anchor.dataset.lesson);
  }
  const part = event.target.closest("[data-go]")?.dataset.go;
  if (part) {
    changeDisplay({ part: Number(part) });
    current.element.querySelector(`.shown [data-go="${part}"]`).focus();
  }
});
document.querySelector(".skip").onclick = (event) => (event.preventDefault(), byId("lesson").focus());
byId("theme").onclick = () => changeDisplay({ dark: !display.dark });
byId("present").onclick = () => (changeDisplay({ present: !display.present }), scrollTo(0, 0));
byId("share").onclick = () => openShare(current);
addEventListener("popstate", followAddress);
addEventListener("resize", () => arrange(current));
listenToKeys({
  current: () => current,
  turn: (offset) => goTo(slugs[slugs.indexOf(current.slug) + offset]),
  showPart: (part) => changeDisplay({ part }),
});
followAddress();
if (beforeReload.hadTable) notify("Your table is never saved, so the reload closed it. Open it again to carry on.");
