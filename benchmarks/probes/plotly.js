// Marks each Plotly draw that changes the boundary. Plotly gives its element an `emit` method.

Object.defineProperty(HTMLDivElement.prototype, "emit", {
  set(emit) {
    let shown;
    const value = (name, ...rest) => {
      const line = name === "plotly_afterplot" && this.data.find((trace) => trace.mode === "lines");
      const ends = line && String([line.x, line.y]);
      if (ends && ends !== shown) {
        shown = ends;
        stopwatch.mark("plot:map");
      }
      return emit.call(this, name, ...rest);
    };
    Object.defineProperty(this, "emit", { value, writable: true, configurable: true });
  },
});
