// The filters, the lists and the details.

const rowsAtOnce = 100;
const statusLines = 2000;
const severities = ["error", "warning", "info"];
const filters = ["search", "severity", "rule", "kind", "namespace"];
const byId = (id) => document.getElementById(id);

const state = { tab: findings.length ? "findings" : "resources", matches: null, chosen: null, unfolded: new Map() };

function showSummary() {
  const counts = severities.map((severity) => [severity, findings.filter((finding) => finding.severity === severity).length]);
  const pills = counts.filter(([, n]) => n).map(([severity, n]) => html("span", { class: `pill ${severity}` }, count(n, severity)));
  byId("verdict").append(...(pills.length ? pills : [html("span", { class: "pill ok" }, "No violations")]));
  byId("accounts").append(visible(`${count(resources.length, "resource")}${report.accounts} · statute ${report.version}`));
}

function offer(filter, values) {
  for (const value of new Set(values)) {
    if (value) byId(filter).append(html("option", { value }, value));
  }
}

function findingRow(finding) {
  const { node } = finding;
  const [before, field, after] = finding.excerpt ?? [];
  return html("div", { class: `row ${finding.severity}` },
    html("p", {}, html("span", { class: "pill" }, finding.severity), " ", html("span", { class: "muted" }, finding.rule)),
    html("strong", {}, finding.message),
    html("p", { class: "muted" }, [node && `${node.kind} ${node.label}`, finding.place].filter(Boolean).join(" · ")),
    finding.excerpt && html("pre", {}, before.trimStart(), html("mark", {}, field), after),
    finding.fix && html("p", { class: "fix" }, finding.fix));
}

function resourceRow(node) {
  return html("div", { class: `row ${node.tone}` },
    html("p", {}, html("span", { class: "pill" }, signs[node.tone]), ` ${node.kind} `, html("strong", {}, node.label)),
    html("p", { class: "muted" }, [node.glance ?? node.readiness?.state, node.place].filter(Boolean).join(" · ")));
}

function listRow(item) {
  const [row, node] = state.tab === "findings" ? [findingRow(item), item.node] : [resourceRow(item), item];
  return node ? pressable(row, () => choose(node, row)) : row;
}

function showRows(from) {
  const items = state.matches[state.tab];
  const to = from + rowsAtOnce;
  byId("list").append(...items.slice(from, to).map(listRow));
  if (to >= items.length) return;
  const more = html("button", { class: "show-more", type: "button" }, `Show more (${number(items.length - to)} left)`);
  more.addEventListener("click", () => {
    more.remove();
    showRows(to);
  });
  byId("list").append(more);
}

function showList() {
  for (const [tab, title] of [["findings", "Findings"], ["resources", "Resources"]]) {
    byId(`${tab}-tab`).textContent = `${title} ${number(state.matches[tab].length)}`;
    byId(`${tab}-tab`).setAttribute("aria-pressed", tab === state.tab);
  }
  byId("list").replaceChildren(state.matches[state.tab].length ? "" : html("p", { class: "empty" }, `No ${state.tab} to show.`));
  byId("list").scrollTop = 0;
  showRows(0);
}

function detailsOf(node) {
  const section = (title, ...content) => (content.some(Boolean) ? [html("h3", {}, title), ...content] : []);
  const explained = (finding) => filled(findingRow(finding), {}, [
    html("p", { class: "muted" }, [finding.path, report.rules[finding.rule]?.description?.replace(/\s+/g, " ")].filter(Boolean).join(" · ")),
  ]);
  return [
    ...section("Source", html("p", {}, node.role === "missing" ? "It is not in the input." : node.place ?? "The cluster")),
    ...section("At a glance", node.glance && html("p", {}, node.glance)),
    ...section("Readiness", node.readiness && html("p", {}, html("strong", {}, node.readiness.state), ` ${node.readiness.message}`)),
    ...section("Findings", ...node.findings.slice(0, rowsAtOnce).map(explained)),
    node.findings.length > rowsAtOnce ? html("p", { class: "muted" }, "The list of findings has the rest.") : "",
    ...section("Computed status", node.status && statusBlock(node.status)),
  ];
}

function statusBlock(status) {
  const lines = JSON.stringify(status, null, 2).split("\n");
  const shown = lines.length > statusLines ? [...lines.slice(0, statusLines), "… statute explain --all shows the rest"] : lines;
  const block = html("pre", {});
  block.textContent = shown.map(visible).join("\n");
  return block;
}

function overviewHeading(drawing) {
  const all = state.matches.resources;
  const drawn = all.filter((node) => drawing.places.has(node)).length;
  return drawn < all.length ? `What depends on what: ${number(drawn)} of ${count(all.length, "resource")}, worst first` : "What depends on what";
}

function showGraph() {
  const { chosen, unfolded } = state;
  const drawing = new Drawing(unfolded);
  if (chosen) drawing.around(chosen);
  else drawing.overview(state.matches.resources);
  const unfold = (key) => {
    unfolded.set(key, (unfolded.get(key) ?? 0) + unfoldedAtOnce);
    showGraph();
  };
  byId("heading").textContent = visible(chosen ? `${chosen.kind} ${chosen.label}` : overviewHeading(drawing));
  byId("overview").hidden = !chosen;
  byId("graph").replaceChildren(drawing.places.size ? drawing.render(chosen, choose, unfold) : "");
  byId("details").replaceChildren(...(chosen ? detailsOf(chosen) : []));
}

function choose(node, row) {
  document.querySelector(".row.chosen")?.classList.remove("chosen");
  row?.classList.add("chosen");
  state.chosen = node;
  state.unfolded = new Map();
  showGraph();
  byId("view").scrollTop = 0;
}

function applyFilters() {
  state.matches = matching(Object.fromEntries(filters.map((filter) => [filter, byId(filter).value])));
  showList();
  choose(null);
}

showSummary();
offer("severity", severities);
offer("rule", findings.map((finding) => finding.rule).sort());
offer("kind", resources.map((node) => node.kind).sort());
offer("namespace", resources.map((node) => node.namespace).sort());
byId("filters").addEventListener("input", applyFilters);
byId("overview").addEventListener("click", () => choose(null));
for (const tab of ["findings", "resources"]) {
  byId(`${tab}-tab`).addEventListener("click", () => {
    state.tab = tab;
    showList();
  });
}
applyFilters();
