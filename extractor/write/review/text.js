// The left side: the page's text with its facts marked.

// Offsets count code points, and JavaScript's strings count UTF-16 units.
function slicer(text) {
  if (!/[\ud800-\udbff]/.test(text)) return (start, end) => text.slice(start, end);
  const points = Array.from(text);
  return (start, end) => points.slice(start, end).join("");
}

// Facts may overlap, so the text is cut wherever one starts or ends. The shortest fact gives a piece its colour.
function markedText(facts, places, slice, from, to) {
  const cuts = [...new Set([from, ...places.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  const waiting = [...places].sort((a, b) => b.start - a.start);
  let open = [];
  return cuts.map((cut, index) => {
    const starting = [];
    while (waiting.at(-1)?.start === cut) starting.push(waiting.pop());
    open = [...open, ...starting].filter(({ end }) => end > cut).sort((a, b) => a.end - a.start - (b.end - b.start));
    const words = slice(cut, cuts[index + 1] ?? to);
    if (!open.length) return words;
    const numbers = [...new Set(open.map(({ number }) => number))];
    const fact = facts[numbers[0]];
    const mark = element(`mark.${fact.kind}${fact.doubtful ? ".doubtful" : ""}`, words);
    mark.dataset.facts = numbers.join(" ");
    mark.title = numbers.map((number) => `${KINDS[facts[number].kind]}: ${facts[number].title}`).join("\n");
    mark.role = "button";
    mark.tabIndex = starting.length ? 0 : -1;
    return mark;
  });
}

function drawText(view) {
  const places = view.facts.flatMap((fact, number) =>
    (fact.evidence ?? []).map(([start, end, words]) => ({ start, end, words, number })),
  );
  if (view.text) return element("div.words", markedText(view.facts, places, slicer(view.text), 0));
  const excerpts = new Map();
  for (const place of places.sort((a, b) => a.start - b.start)) {
    const key = `${place.start} ${place.end}`;
    excerpts.set(key, [...(excerpts.get(key) ?? []), place]);
  }
  const note =
    view.text === ""
      ? "The page has no text."
      : "This record was saved without its text, so only its evidence is shown. To keep the text, use --include-text.";
  return element(
    "div",
    element("p.note", note),
    [...excerpts.values()].map((same) => {
      const { start, end, words } = same[0];
      return element("p.words", markedText(view.facts, same, (from) => (from === start ? words : ""), start, end));
    }),
  );
}

function drawLegend(view) {
  const present = new Set(view.facts.filter((fact) => fact.evidence).map((fact) => fact.kind));
  return Object.entries(KINDS)
    .filter(([kind]) => present.has(kind))
    .map(([kind, name]) => element(`span.${kind}`, name));
}
