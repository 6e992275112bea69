// Keeps the times of inputs and of draws. The other probes report to it; all run before the page.

window.stopwatch = {
  inputAt: null,
  marks: [], // what has reached the page since `reset`: { what, at, frameAt }
  unanswered: new Set(),
  unframed: [],

  reset() {
    this.inputAt = null;
    this.marks = [];
  },

  // A new observer is first called in the browser's next frame, after its layout. Unlike
  // requestAnimationFrame, that does not add a frame to a draw that was made during one.
  mark(what) {
    const mark = { what, at: performance.now(), frameAt: null };
    this.marks.push(mark);
    if (this.unframed.push(mark) > 1) return;
    const observer = new ResizeObserver(() => {
      observer.disconnect();
      const now = performance.now();
      for (const waiting of this.unframed.splice(0)) waiting.frameAt = now;
    });
    observer.observe(document.documentElement);
  },

  // The marks, once one is of `what`, every request is answered and nothing more is happening.
  async settled(what, quietMs, patienceMs) {
    const deadline = performance.now() + patienceMs;
    while (performance.now() < deadline) {
      const arrived = this.marks.some((mark) => mark.what === what);
      const busy = this.unanswered.size || this.unframed.length;
      if (arrived && !busy && performance.now() - this.marks.at(-1).at >= quietMs) {
        return { inputAt: this.inputAt, marks: this.marks };
      }
      await new Promise((resolve) => setTimeout(resolve, 15));
    }
    throw new Error(`no "${what}" within ${patienceMs} ms`);
  },
};

for (const type of ["keydown", "pointerdown", "change"]) {
  addEventListener(type, (event) => (stopwatch.inputAt ??= event.timeStamp), true);
}
