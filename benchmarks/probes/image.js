// Marks each picture that a notebook's output loads.

document.addEventListener("load", ({ target }) => target.matches?.(".jp-RenderedImage img") && stopwatch.mark("plot:map"), true);
