// Spans of a text, as the service gives them: `start` and `end` count code points, which JavaScript's strings do not.

const CONTRACTION = /\p{L}+(?:['’]\p{L}+)+|\b(?:cannot|gonna|gotta|wanna)\b/giu;

/** A function that widens a span of this text to whole words. The service reads "can't" as "ca" and "n't". */
export function wholeWords(text) {
  const characters = [...text];
  const contractions = [...text.matchAll(CONTRACTION)].map(({ 0: word, index }) => {
    const start = [...text.slice(0, index)].length;
    return { start, end: start + [...word].length };
  });
  const around = (at) => contractions.find(({ start, end }) => start < at && at < end);
  return (span) => {
    if (!span) return null;
    const [start, end] = [around(span.start)?.start ?? span.start, around(span.end)?.end ?? span.end];
    return { start, end, text: characters.slice(start, end).join("") };
  };
}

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
