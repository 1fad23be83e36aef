// A concept as a node of a graph. It paints its own text, since the library would read tags in a label of several fonts.

export const FONT = "system-ui, sans-serif";
export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

const PADDING = 12, MOST_LINES = 8;
const ruler = document.createElement("canvas").getContext("2d");

function wrapped(text, font, width) {
  ruler.font = font;
  const lines = [];
  for (const word of text.match(/\S{1,32}/gu) ?? []) {
    if (lines.length && ruler.measureText(`${lines.at(-1)} ${word}`).width <= width) lines.push(`${lines.pop()} ${word}`);
    else if (lines.length === MOST_LINES) return lines.with(-1, `${lines.at(-1)} …`);
    else lines.push(word);
  }
  return lines;
}

export function conceptNode(id, { name, word, definition }, chosen, width) {
  const inner = width - 2 * PADDING;
  const lines = [
    [word, `600 16px ${FONT}`, "ink", 20],
    [name, "11px monospace", chosen ? "accent" : "muted", 19],
    [definition, `13px ${FONT}`, "muted", 17],
  ].flatMap(([text, font, tone, height]) => wrapped(text, font, inner).map((line) => ({ line, font, fill: colour(tone), height })));
  const height = lines.reduce((sum, each) => sum + each.height, 2 * PADDING - 3);
  const [fill, stroke] = (chosen ? ["tint", "accent"] : ["card", "line"]).map(colour);

  function paint(context, left, top) {
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: chosen ? 1.5 : 1, textAlign: "left", textBaseline: "top" });
    context.beginPath();
    context.roundRect(left, top, width, height, 10);
    context.fill();
    context.stroke();
    let y = top + PADDING;
    for (const each of lines) {
      Object.assign(context, { font: each.font, fillStyle: each.fill });
      context.fillText(each.line, left + PADDING, y, inner);
      y += each.height;
    }
  }

  const ctxRenderer = ({ ctx, x, y }) => ({ drawNode: () => paint(ctx, x - width / 2, y - height / 2), nodeDimensions: { width, height } });
  return { id, shape: "custom", ctxRenderer, height };
}
