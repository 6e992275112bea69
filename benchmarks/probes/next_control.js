// The next visible control whose name is not in `done`, with the keys that work it, or null.
// Those that may hide others come last. Switches and choices are left changed, to reveal more.
({ done, presses }) => {
  const repeat = (count, ...keys) => Array.from({ length: count }, (_, i) => ({ key: keys[i % keys.length] }));
  const slide = (slider) =>
    slider.valueAsNumber + Number(slider.step) > Number(slider.max)
      ? repeat(presses, "ArrowLeft", "ArrowRight")
      : repeat(presses, "ArrowRight", "ArrowLeft");
  const type = (box) => {
    const shown = parseFloat(box.value.replace("−", "-")) || 0;
    const other = Number.isInteger(shown) && !box.closest(".slider") ? shown + 1 : 0.9 * shown || 0.1;
    return [other, shown].map((number) => ({ text: String(number), key: "Enter" }));
  };
  const choose = ({ length, selectedIndex }) => {
    const down = Math.min(length - 1 - selectedIndex, presses);
    return [...repeat(down, "ArrowDown"), ...repeat(Math.min(selectedIndex + down, presses), "ArrowUp")];
  };
  const cycle = (radio) => repeat(document.getElementsByName(radio.name).length + 1, "ArrowRight");
  const kinds = [
    ["button[name=step]", "button", () => repeat(presses, "Enter")],
    ["[name=scrub]", "slider", slide],
    ["[type=range]", "slider", slide],
    ["button[name=reset]", "button", () => repeat(1, "Enter")],
    ["[type=text]:not(.slider *)", "box", type],
    [".slider [type=text]", "box", type, "a slider’s"],
    ["[type=checkbox]", "checkbox", (box) => repeat("group" in box.dataset ? 2 : 3, "Space")],
    ["[type=radio]:checked", "choice", cycle],
    ["select", "menu", choose],
  ];

  for (const details of document.querySelectorAll("#lesson .widget details")) details.open = true;
  for (const [selector, kind, plan, sharedName] of kinds) {
    for (const control of document.querySelectorAll(`#lesson .widget ${selector}`)) {
      const member = "group" in control.dataset ? ` ${control.value}` : "";
      const name = `${sharedName ?? control.name}${member} ${kind}`;
      if (done.includes(name) || control.disabled || !control.checkVisibility()) continue;
      control.scrollIntoView({ block: "nearest" });
      control.focus();
      if (document.activeElement === control) return { name, uses: plan(control) };
    }
  }
  return null;
}
