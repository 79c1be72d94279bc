// The right side: the person, what needs checking, three charts, and every entry.

const DOUBTS_UP_FRONT = 4;
const MOST_YEARS = 60;

function drawRecord(view, pick) {
  const ofKind = (kind) => view.facts.flatMap((fact, number) => (fact.kind === kind ? [number] : []));
  const papers = ofKind("paper");
  return [
    drawFact(view, 0),
    drawDoubts(view, pick),
    view.bars.length && drawTimeline(view, pick),
    papers.length && element("div.charts", drawYears(view, papers, pick), drawCoauthors(view, pick)),
    ...Object.entries(KINDS)
      .slice(1)
      .map(([kind, name]) => {
        const entries = ofKind(kind).map((number) => drawFact(view, number));
        return entries.length && panel(`entries.${kind}`, name, entries.length, entries);
      }),
  ].filter(Boolean);
}

function panel(classes, name, count, ...children) {
  return element(`section.panel.${classes}`, element("h3", name, count && element("span", String(count))), children);
}

function drawConfidence(fact) {
  if (fact.confidence === undefined) return null;
  const node = element(`span.confidence${fact.doubtful ? ".low" : ""}`, fact.confidence.toFixed(2));
  node.title = "Confidence";
  return node;
}

function drawFact(view, number) {
  const fact = view.facts[number];
  const authors = fact.authors?.map((name, place) => [place && ", ", place === fact.owner ? element("b", name) : name]);
  const fields = Object.entries(fact.fields ?? {}).map(([key, value]) => [element("dt", key), element("dd", value)]);
  const node = element(
    `div.fact.${fact.kind}`,
    element(
      "div.body",
      element(number ? "div.title" : "h2.title", fact.title, fact.tag && element("span.tag", fact.tag)),
      !number && view.headline && element("div.headline", view.headline),
      authors && element("div.detail.authors", authors),
      fact.detail && element("div.detail", fact.detail),
      fact.links && element("div.links", fact.links.map(([label, url]) => link(label, url))),
      fields.length && element("dl", fields),
    ),
    element("span.when", fact.when),
    drawConfidence(fact),
  );
  node.dataset.fact = number;
  node.tabIndex = 0;
  return node;
}

function drawDoubts(view, pick) {
  if (!view.doubts.length) return element("p.all-clear", "No warnings, and no doubtful entries.");
  const rows = view.doubts.map((number) => {
    const fact = view.facts[number];
    const words = element("span.clipped", fact.title, fact.detail && element("span.detail", ` · ${fact.detail}`));
    const verdict = drawConfidence(fact) ?? element("span.confidence.low", "warning");
    return button(`doubt.${fact.kind}`, () => pick([number], { both: true }), words, verdict);
  });
  const rest = rows.splice(DOUBTS_UP_FRONT);
  const more = rest.length && element("details", element("summary", `${rest.length} more`), rest);
  return panel("doubts", "To check", view.doubts.length, rows, more);
}

function drawTimeline(view, pick) {
  const lines = () => view.ticks.map(([, left]) => styled(element("i"), { left: `${left}%` }));
  const rows = view.bars.map(({ fact: number, left, width }) => {
    const fact = view.facts[number];
    const label = element("span.clipped", fact.title, fact.detail && element("span.detail", ` · ${fact.detail}`));
    const bar = styled(element("span.bar"), { "--left": `${left}%`, "--width": `${width}%` });
    const parts = [label, element("span.track", lines(), bar), element("span.when", fact.when)];
    const row = button(`stage.${fact.kind}`, () => pick([number]), parts);
    row.dataset.facts = number;
    return labelled(row, [fact.title, fact.detail, fact.when].filter(Boolean).join(", "));
  });
  const years = view.ticks.map(([year, left]) => styled(element("span", String(year)), { left: `${left}%` }));
  const undated = view.facts.filter(({ kind }) => kind === "job" || kind === "degree").length - rows.length;
  const axis = element("div.stage", element("span"), element("span.axis", years));
  return panel("timeline", "Timeline", undated && `${undated} more without dates`, rows, axis);
}

function drawYears(view, papers, pick) {
  const dated = papers.filter((number) => view.facts[number].year);
  if (!dated.length) return null;
  const years = dated.map((number) => view.facts[number].year).sort((a, b) => a - b);
  const last = years.at(-1);
  const first = years.find((year) => year > last - MOST_YEARS);
  const groups = Array.from({ length: last - first + 1 }, () => []);
  for (const number of dated) groups[view.facts[number].year - first]?.push(number);
  const most = Math.max(...groups.map((group) => group.length));
  const step = Math.ceil(groups.length / 6);
  const columns = groups.map((group, index) => {
    const isNumbered = groups.length <= 16 || group.length === most;
    const count = isNumbered && group.length && element("span.count", String(group.length));
    const bar = styled(element("span.bar", count), { height: `${(100 * group.length) / most}%` });
    const year = (last - first - index) % step === 0 && element("span.year", String(first + index));
    const column = button("column.paper", () => pick(group), bar, year);
    column.disabled = !group.length;
    column.dataset.facts = group.join(" ");
    return labelled(column, `${first + index}: ${counted(group.length, "paper")}`);
  });
  const missing = papers.length - groups.flat().length;
  return panel("years", "Papers by year", missing && `${missing} not shown`, element("div.columns", columns));
}

function drawCoauthors(view, pick) {
  if (!view.coauthors.length) return null;
  const most = view.coauthors[0].facts.length;
  const rows = view.coauthors.map(({ name, facts }) => {
    const bar = styled(element("span.bar"), { width: `${(100 * facts.length) / most}%` });
    const parts = [element("span.clipped", name), element("span", bar), element("span.when", String(facts.length))];
    const row = button("coauthor.paper", () => pick(facts), parts);
    row.dataset.facts = facts.join(" ");
    return labelled(row, `${name}: ${counted(facts.length, "paper")}`);
  });
  return panel("coauthors", "Top co-authors", view.coauthorCount > rows.length && `of ${view.coauthorCount}`, rows);
}
