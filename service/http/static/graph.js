// Draws graphs with vis-network. All that a drawing shows is also on the page as text, for the keyboard and readers.

import { FONT, colour, conceptNode } from "./concept.js";
import { element } from "./dom.js";

const COLUMN = 260, ROW_GAP = 66, WORD_GAP = 26, WORD_HEIGHT = 38;
const dark = matchMedia("(prefers-color-scheme: dark)");

/** A box that `paint(network, width)` fills, and fills again when its width or the colours change. */
function drawing(description, paint) {
  const box = element("div", { class: "drawing", role: "img", "aria-label": description });
  let network, width;
  box.repaint = () => {
    network?.destroy();
    network = null;
    if (!box.isConnected) return dark.removeEventListener("change", box.repaint);
    network = new vis.Network(box, {}, {
      physics: false,
      autoResize: false,
      // Dragging or zooming the view would trap the wheel, and a finger that scrolls the page.
      interaction: { zoomView: false, dragView: false, selectConnectedEdges: false, hover: true },
      nodes: { shape: "box", chosen: false, font: { face: FONT } },
      edges: { chosen: false, smooth: false },
    });
    const canvas = box.querySelector("canvas");
    canvas.style.touchAction = "pan-y";
    canvas.parentElement.style.touchAction = "pan-y";
    canvas.parentElement.removeAttribute("tabindex");
    const [across, height] = paint(network, box.clientWidth);
    const scale = Math.min(1, box.clientWidth / across);
    box.style.height = `${Math.ceil(height * scale)}px`;
    network.setSize("100%", "100%");
    network.moveTo({ position: { x: 0, y: 0 }, scale });
    network.redraw();
  };
  new ResizeObserver(() => {
    if (width !== (width = box.clientWidth)) requestAnimationFrame(box.repaint);
  }).observe(box);
  dark.addEventListener("change", box.repaint);
  return box;
}

function wordNode(id, label, side) {
  return {
    id,
    label,
    color: colour(side),
    font: { size: 18, color: colour("card") },
    widthConstraint: { maximum: 260 },
    margin: { top: 9, bottom: 9, left: 18, right: 18 },
    shapeProperties: { borderRadius: 18 },
  };
}

/** Paths from the word `a`, at the top, to `b`. Set `.chosen` and call `.repaint()` to bring another forward. */
export function pathGraph(a, b, paths) {
  const description = `The paths from ${a} to ${b}`;
  const box = drawing(description, (network, width) => {
    const chosen = paths[box.chosen];
    const shown = [chosen, ...paths.filter((path) => path !== chosen)].slice(0, Math.max(1, Math.floor(width / (0.85 * COLUMN))));
    const drawn = paths.filter((path) => shown.includes(path));
    const depth = Math.max(...drawn.map((path) => path.concepts.length));
    const rows = [[wordNode("a", a, "first")], ...Array.from({ length: depth }, () => []), [wordNode("b", b, "second")]];
    const edges = new Map();
    const nodeWidth = drawn.length > 1 ? COLUMN - 18 : Math.min(380, width - 4);

    for (const path of drawn) {
      const ids = ["a"], last = path.steps.length;
      for (let row = 1; row <= depth; row++) {
        // A shorter path waits, as a point, until its last concept can join the bottom row.
        const at = row === depth ? last : row <= last ? row - 1 : -1;
        const concept = path.concepts[at];
        const id = JSON.stringify([row, concept?.name ?? drawn.indexOf(path)]);
        const node = concept ? conceptNode(id, concept, path === chosen, nodeWidth) : { id, shape: "dot", size: 0, borderWidth: 0, color: "transparent" };
        const known = rows[row].findIndex((each) => each.id === id);
        if (known < 0) rows[row].push(node);
        else if (path === chosen) rows[row][known] = node;
        const key = JSON.stringify([ids.at(-1), id]);
        const step = concept && path.steps[at - 1];
        if (path === chosen || !edges.has(key)) edges.set(key, edge(ids.at(-1), id, step, path === chosen, row === 1 || !last));
        ids.push(id);
      }
      const key = JSON.stringify([ids.at(-1), "b"]);
      if (path === chosen || !edges.has(key)) edges.set(key, edge(ids.at(-1), "b", null, path === chosen, true));
    }

    const heights = rows.map((row) => Math.max(...row.map((node) => node.height ?? WORD_HEIGHT)));
    // A label lies halfway between two centres, which is nearer to the taller node.
    const between = (at) => ROW_GAP + Math.abs(heights[at] - heights[at + 1]) / 2;
    const gaps = rows.map((_, at) => (at === 0 || at === depth ? WORD_GAP : at < depth ? between(at) : 0));
    const height = heights.reduce((sum, each, at) => sum + each + gaps[at], 0);
    let top = -height / 2;
    const nodes = rows.flatMap((row, at) => {
      const y = top + heights[at] / 2;
      top += heights[at] + gaps[at];
      return row.map(({ height, ...node }, column) => ({ ...node, x: (column - (row.length - 1) / 2) * COLUMN, y }));
    });
    network.setData({ nodes, edges: [...edges.values()] });
    return [Math.max(...rows.map((row) => row.length)) * COLUMN, height + 20];
  });
  box.chosen = 0;
  return box;
}

function edge(from, to, step, chosen, isSense) {
  return {
    from,
    to,
    label: step?.reads,
    arrows: { to: { enabled: Boolean(step), scaleFactor: 0.6 } },
    widthConstraint: { maximum: 110 },
    dashes: isSense && [3, 4],
    width: chosen ? 2 : 1,
    color: colour(chosen ? "accent" : "line"),
    font: { size: 13, face: FONT, color: colour(chosen ? "accent" : "muted"), strokeWidth: 7, strokeColor: colour("card") },
  };
}

/** A word with its neighbours around it, clockwise from the top. A closer one has a heavier line. */
export function starGraph(word, neighbors, pick) {
  const box = drawing(`The neighbours of ${word}`, (network, width) => {
    const shown = neighbors.slice(0, width < 480 ? 10 : 20);
    const [wide, high] = [Math.min(width / 2 - 56, 310), width < 480 ? 150 : 235];
    const nodes = shown.map((each, at) => {
      // Rows at even heights, down the right and up the left, leave room for labels that are wider than high.
      const turn = (2 * at) / shown.length, y = turn <= 1 ? 2 * turn - 1 : 3 - 2 * turn;
      const chosen = at === box.chosen;
      return {
        id: at,
        label: each.word,
        x: (turn <= 1 ? wide : -wide) * Math.sqrt(1 - y * y),
        y: high * y,
        color: { background: colour(chosen ? "tint" : "card"), border: colour(chosen ? "accent" : "rule") },
        font: { size: width < 480 ? 13 : 15, color: colour("ink") },
        widthConstraint: { maximum: width < 480 ? 90 : 130 },
        margin: { top: 7, bottom: 7, left: 10, right: 10 },
        shapeProperties: { borderRadius: 13 },
      };
    });
    const edges = shown.map((each, at) => ({
      from: "word",
      to: at,
      width: 0.5 + 4 * (each.score / neighbors[0].score) ** 3,
      color: colour(at === box.chosen ? "accent" : "line"),
    }));
    network.setData({ nodes: [{ ...wordNode("word", word, "first"), x: 0, y: 0 }, ...nodes], edges });
    network.on("click", ({ nodes: [id] }) => typeof id === "number" && pick(id));
    return [2 * wide + 112, 2 * high + 60];
  });
  return box;
}
