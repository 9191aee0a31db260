// Small helpers for the page. Words only ever become text nodes.

const byId = (id) => document.getElementById(id);

const COLOURS = Object.fromEntries(
  ["ours", "visible", "remembered", "gone", "inferred", "truth", "dim", "line", "good"].map((name) => [
    name,
    getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim(),
  ]),
);

/** `tag` may carry classes, as in "button.row". `data` becomes data-* attributes. */
function make(tag, data, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.className = classes.join(" ");
  Object.assign(element.dataset, data);
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** Leaves unchanged content alone, which keeps the focus and spares the layout. */
function fill(element, ...children) {
  const next = children.flat().filter(Boolean);
  const old = element.childNodes;
  if (next.length !== old.length || next.some((node, i) => !node.isEqualNode(old[i]))) {
    element.replaceChildren(...next);
  }
}

/** A line that, when clicked, does what its `data` says. See `act` in main.js. */
function noteRow(note, words, data = { note: note.id }, classes = "") {
  const row = make(`button.row${classes}`, { kind: note.kind, ...data },
    make("time", {}, clock(note.frame)), make("span", {}, words));
  row.title = words;
  return row;
}

/** Sizes a canvas to its box, and returns a clear context that draws in CSS pixels. */
function freshContext(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const ratio = devicePixelRatio;
  const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  const context = canvas.getContext("2d");
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, width, height);
  context.font = "10px system-ui, sans-serif";
  return context;
}
