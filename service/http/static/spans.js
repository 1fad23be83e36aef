// Spans of a text, as the service gives them: `start` and `end` count code points, which JavaScript's strings do not.

/** A text cut at the edges of spans, with spans that overlap joined. Each piece has its `text` and its `spans`. */
export function pieces(text, spans) {
  const characters = [...text];
  const cut = [{ start: 0, end: 0, spans: [] }];
  for (const span of spans.filter(Boolean).sort((a, b) => a.start - b.start)) {
    const last = cut.at(-1);
    if (span.start < last.end) Object.assign(last, { end: Math.max(span.end, last.end), spans: [...last.spans, span] });
    else cut.push({ start: last.end, end: span.start, spans: [] }, { start: span.start, end: span.end, spans: [span] });
  }
  cut.push({ start: cut.at(-1).end, end: characters.length, spans: [] });
  return cut.map(({ start, end, spans }) => ({ text: characters.slice(start, end).join(""), spans }));
}
