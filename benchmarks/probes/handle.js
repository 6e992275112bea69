// Watches a slider that is about to be dragged: when the pointer last moved it, and how often the
// page put the handle somewhere else.
(slider) => {
  const drag = { movedAt: null, jumps: 0, value: slider.value };
  slider.addEventListener("input", (event) => Object.assign(drag, { movedAt: event.timeStamp, value: slider.value }));
  const { get, set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
  Object.defineProperty(slider, "value", {
    get,
    set(value) {
      set.call(this, value);
      if (this.value !== drag.value) drag.jumps++;
    },
  });
  return drag;
}
