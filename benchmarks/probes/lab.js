// Marks the lab's "request", "reply" and "ready", and each paint that changes a plot, by its name.

// Every transport passes its messages through JSON.
const { parse, stringify } = JSON;
JSON.stringify = (value, ...rest) => {
  if (value?.lesson && value.events) {
    stopwatch.unanswered.add(value.id);
    stopwatch.marks.push({ what: "request", at: performance.now(), frameAt: null });
  }
  return stringify(value, ...rest);
};
JSON.parse = (...given) => {
  const value = parse(...given);
  if (value?.notices && stopwatch.unanswered.delete(value.id)) {
    queueMicrotask(() => stopwatch.mark(value.failed ? "failure" : "reply")); // once it is applied
  }
  return value;
};

new MutationObserver(() => document.documentElement.dataset.ready && stopwatch.mark("ready")).observe(document, {
  subtree: true,
  attributeFilter: ["data-ready"],
});

// A paint counts only if the canvas was given other shapes, or a newer image, than in the last one.
const paints = new WeakMap();
const imageNumbers = new WeakMap();
let imagesMade = 0;

function plotOf(canvas) {
  let node = canvas;
  while (node && !node.dataset?.chart) node = node.parentNode ?? node.host;
  return node?.dataset.chart;
}

function trace(context, x, y) {
  if (!paints.has(context)) paints.set(context, { sum: null, shown: 0 });
  const paint = paints.get(context);
  if (paint.sum === null) {
    paint.sum = 0;
    queueMicrotask(() => {
      const plot = plotOf(context.canvas);
      if (plot && paint.sum !== paint.shown) stopwatch.mark(`plot:${plot}`);
      [paint.shown, paint.sum] = [paint.sum, null];
    });
  }
  paint.sum += (x || 0) + Math.SQRT2 * (y || 0);
}

function watch(method, listener) {
  const original = CanvasRenderingContext2D.prototype[method];
  CanvasRenderingContext2D.prototype[method] = function (...given) {
    listener(this, ...given);
    return original.apply(this, given);
  };
}
watch("lineTo", trace);
watch("rect", (context, x, y, width, height) => trace(context, x + width / 3, y + height / 3));
watch("translate", (context, x, y) => x > 0.5 && trace(context, x, y)); // to a marker or a label
watch("putImageData", (context) => imageNumbers.set(context.canvas, ++imagesMade));
watch("drawImage", (context, image) => trace(context, imageNumbers.get(image), 0));
