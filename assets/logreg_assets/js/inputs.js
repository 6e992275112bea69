// Turns what the visitor does in a lesson into named events for Python.

const PLOT_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Escape", "Delete", "Backspace"];

function listenToControls(stage, send) {
  const on = (type, handler) => stage.element.addEventListener(type, (event) => handler(event.target, event));
  const checkAnswer = () => send("check", stage.element.querySelector("[name=answer]")?.value ?? "");

  const commit = (box) => {
    if (!box.beingTyped || box.name === "answer") return;
    box.beingTyped = false;
    send(box.name, box.value);
  };

  on("input", (input) => {
    if (input.type === "text") input.beingTyped = true;
    else if ("group" in input.dataset) {
      const ticked = stage.element.querySelectorAll(`[name="${input.name}"]:checked`);
      send(input.name, [...ticked].map((box) => box.value).join("_"));
    } else if (input.type === "checkbox") send(input.name, input.checked ? "1" : "0");
    else if (input.type === "radio") send(input.name, input.value);
    else if (input.type === "range") {
      const value = "log" in input.dataset ? (10 ** input.valueAsNumber).toPrecision(2) : input.value;
      send(input.name, value, { supersedes: true });
      paintTrack(input);
    }
  });
  on("change", (input) => (input.type === "select-one" ? send(input.name, input.value) : commit(input)));
  on("focusout", commit);
  on("keydown", (input, { key }) => {
    if (key !== "Enter" || input.type !== "text") return;
    (input.name === "answer" ? checkAnswer : commit)(input);
    if (display.present) input.blur(); // back to the presenter's keys
  });
  on("click", (target) => {
    const button = target.closest("button[name]");
    if (button?.name === "check") checkAnswer();
    else if (button && button.ariaDisabled !== "true") send(button.name, button.value);
  });
  // A clicker sends Page Down, which a slider would keep for itself after a drag.
  on("pointerup", (input) => display.present && input.type === "range" && setTimeout(() => input.blur()));
}

function listenToPlot(name, plot, send) {
  const { element } = plot;
  const point = (kind, event) => {
    const place = plot.locate(event);
    if (place) send(name, { kind, ...place }, { supersedes: kind === "drag" });
  };
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    point("press", event);
    if ("drag" in element.dataset) element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId) && "drag" in element.dataset) point("drag", event);
  });
  element.addEventListener("keydown", (event) => {
    if (!PLOT_KEYS.includes(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    send(name, { kind: event.key, shift: event.shiftKey });
  });
}

function listen(stage, channel) {
  const send = (name, value, options) => {
    clearNotices();
    channel.send(stage, name, value, options);
  };
  listenToControls(stage, send);
  listenForFiles(stage, channel);
  for (const [name, plot] of stage.plots) {
    if (plot.element.getAttribute("role") === "application") listenToPlot(name, plot, send);
  }
}
