// With lab.js, marks the paints of a plain Bokeh plot, by giving the whole page the map's name.

addEventListener("DOMContentLoaded", () => (document.body.dataset.chart = "map"));
