// Draws paths and neighbours in SVG.

import { element, shape } from "./dom.js";
import { conceptBox, pill } from "./nodes.js";

const COLUMN = 260;
const ROW_GAP = 76;
const WORD_GAP = 26;
const MARGIN = 6;

/** A box that `paint(width)` fills, and fills again when its width changes. The origin is at its top centre. */
function drawing(role, description, paint) {
  const box = element("div", { class: "drawing" });
  let width;
  box.repaint = () => {
    if (!(width = box.clientWidth)) return;
    const { across, height, shapes } = paint(width);
    const wide = Math.max(across, width);
    const viewBox = [-wide / 2, -MARGIN, wide, height + 2 * MARGIN].join(" ");
    box.replaceChildren(shape("svg", { viewBox, role, "aria-label": description }, shapes));
  };
  new ResizeObserver(() => width !== box.clientWidth && requestAnimationFrame(box.repaint)).observe(box);
  return box;
}

const wordBox = (word, side, style = "large") => pill(word, style, 240, { class: `end ${side}` });

/** Paths from the word `a`, at the top, to `b`. Set `.chosen` and call `.repaint()` to bring another forward. */
export function pathGraph(a, b, paths) {
  const box = drawing("group", `The paths from ${a} to ${b}`, (width) => {
    const chosen = paths[box.chosen];
    const shown = [chosen, ...paths.filter((path) => path !== chosen)].slice(
      0,
      Math.max(1, Math.floor(width / (0.85 * COLUMN))),
    );
    const drawn = paths.filter((path) => shown.includes(path));
    const depth = Math.max(...drawn.map((path) => path.concepts.length));
    const boxWidth = drawn.length > 1 ? COLUMN - 18 : Math.min(380, width - 2 * MARGIN);
    const [first, last] = [wordBox(a, "first"), wordBox(b, "second")];
    const rows = [new Map([["a", first]]), ...Array.from({ length: depth }, () => new Map()), new Map([["b", last]])];
    const edges = [];

    function join(from, to, step, path, isSense) {
      const known = edges.find((edge) => edge.from === from && edge.to === to);
      if (!known) edges.push({ from, to, step, isSense, chosen: path === chosen });
      else if (path === chosen) Object.assign(known, { step, isSense, chosen: true });
      return to;
    }

    // A shorter path passes through empty places until its last concept can join the bottom row.
    const placeOn = ({ steps }, row) => (row === depth ? steps.length : row <= steps.length ? row - 1 : -1);
    for (const path of drawn) {
      let previous = first;
      for (let row = 1; row <= depth; row++) {
        const at = placeOn(path, row);
        const concept = path.concepts[at];
        const key = concept?.name ?? path;
        const own = chosen.concepts[placeOn(chosen, row)];
        const isChosen = own?.name === key;
        if (!rows[row].has(key))
          rows[row].set(key, concept ? conceptBox(isChosen ? own : concept, isChosen, boxWidth) : { height: 0 });
        previous = join(
          previous,
          rows[row].get(key),
          concept && path.steps[at - 1],
          path,
          row === 1 || !path.steps.length,
        );
      }
      join(previous, last, null, path, true);
    }

    let top = 0;
    const boxes = rows.flatMap((row, at) => {
      const height = Math.max(...[...row.values()].map((each) => each.height));
      const y = top + height / 2;
      top += height + (at === 0 || at === depth ? WORD_GAP : at < depth ? ROW_GAP : 0);
      return [...row.values()].map((each, column) =>
        Object.assign(each, { x: (column - (row.size - 1) / 2) * COLUMN, y, band: height }),
      );
    });
    edges.sort((one, other) => one.chosen - other.chosen);
    const shapes = [edges.map(edgeLine), edges.map(edgeLabel), boxes.map((each) => each.draw?.(each.x, each.y))];
    return { across: Math.max(...rows.map((row) => row.size)) * COLUMN, height: top, shapes };
  });
  box.chosen = 0;
  return box;
}

/** Where an edge leaves its upper row and enters its lower one. It leans toward its other end, to fan out. */
function ends({ from, to, isSense }) {
  const lean = (near, far) =>
    near.x + (near.height && !isSense ? Math.max(-80, Math.min(80, (far.x - near.x) / 3.5)) : 0);
  return [lean(from, to), from.y + from.band / 2, lean(to, from), to.y - to.band / 2];
}

function edgeLine(edge) {
  const { from, to, step, chosen, isSense } = edge;
  const [x1, y1, x2, y2] = ends(edge);
  const middle = (y1 + y2) / 2;
  const tip = to.y - to.height / 2;
  const line = `M${x1} ${from.y + from.height / 2} V${y1} C${x1} ${middle} ${x2} ${middle} ${x2} ${y2} V${tip}`;
  const arrow = step && shape("polygon", { points: `${x2},${tip} ${x2 - 4.5},${tip - 9} ${x2 + 4.5},${tip - 9}` });
  return shape(
    "g",
    { class: `edge${chosen ? " chosen" : ""}` },
    shape("path", { d: line, "stroke-dasharray": isSense && "3 4" }),
    arrow,
  );
}

function edgeLabel(edge) {
  const [x1, y1, x2, y2] = ends(edge);
  return (
    edge.step &&
    pill(edge.step.reads, "small", 130, { class: `label${edge.chosen ? " chosen" : ""}` }).draw(
      (x1 + x2) / 2,
      (y1 + y2) / 2 - 2,
    )
  );
}

/** A word with its neighbours around it, clockwise from the top. A closer one has a heavier line. */
export function starGraph(word, neighbors, pick) {
  const box = drawing("img", `The neighbours of ${word}`, (width) => {
    const narrow = width < 480;
    const shown = neighbors.slice(0, narrow ? 10 : 20);
    const [wide, high] = [Math.min(width / 2 - 56, 310), narrow ? 195 : 235];
    const centre = high + 24;
    const spokes = shown.map((each, at) => {
      // Rows at even heights, down the right and up the left, leave room for labels that are wider than high.
      const turn = (2 * at) / shown.length;
      const level = turn <= 1 ? 2 * turn - 1 : 3 - 2 * turn;
      const [x, y] = [(turn <= 1 ? wide : -wide) * Math.sqrt(1 - level * level), centre + high * level];
      const chosen = at === box.chosen ? " chosen" : "";
      const weight = 0.5 + 4 * (each.score / neighbors[0].score) ** 3;
      return {
        line: shape(
          "g",
          { class: `edge${chosen}` },
          shape("path", { d: `M0 ${centre} L${x} ${y}`, style: `stroke-width: ${weight}` }),
        ),
        label: pill(each.word, narrow ? "small" : "medium", narrow ? 100 : 130, {
          class: `neighbor${chosen}`,
          click: () => pick(at),
        }).draw(x, y),
      };
    });
    const shapes = [
      spokes.map(({ line }) => line),
      spokes.map(({ label }) => label),
      wordBox(word, "first", narrow ? "medium" : "large").draw(0, centre),
    ];
    return { across: 2 * wide + 112, height: 2 * centre, shapes };
  });
  return box;
}
