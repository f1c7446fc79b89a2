// Canvas and Plotly cannot read CSS variables, so the theme's colours are looked up for them.

/** Light text around the stage means a dark page. */
export function themeAround(host) {
  const [red, green, blue] = getComputedStyle(host)
    .color.match(/[\d.]+/g)
    .map(Number);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 128 ? "dark" : "light";
}

/** A function from "var(--dt-ink)" to its present value. Other colours pass through. */
export function colorReader(element) {
  const style = getComputedStyle(element);
  const known = new Map();
  return (color) => {
    if (!color.startsWith("var(--dt-")) return color;
    if (!known.has(color)) known.set(color, style.getPropertyValue(color.slice(4, -1)).trim() || color);
    return known.get(color);
  };
}
