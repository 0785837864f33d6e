// The right-hand side: the overview, one resource, or one finding about a file.

const findingsAtOnce = 100;
const findingsPerStep = 5;
const statusLines = 2000;

const section = (title, ...content) => (content.some(Boolean) ? [html("h3", {}, title), ...content.filter(Boolean)] : []);

function findingRow(finding) {
  const [before, field, after] = finding.excerpt ?? [];
  return html("div", { class: `row ${finding.tab === "Fixed" ? "ok" : finding.severity}` },
    html("p", {}, html("span", { class: "pill" }, finding.tab === "Fixed" ? `fixed ${finding.severity}` : finding.severity), " ",
      html("span", { class: "muted" }, finding.rule + (finding.tab ? "" : ", as before the change"))),
    html("strong", {}, finding.message),
    html("p", { class: "muted" }, finding.place),
    finding.excerpt && html("pre", {}, before.trimStart(), html("mark", {}, field), after),
    finding.fix && finding.tab !== "Fixed" && html("p", { class: "fix" }, finding.fix));
}

function explainedFinding(finding) {
  const about = [finding.path, report.rules[finding.rule]?.description?.replace(/\s+/g, " ")].filter(Boolean).join(" · ");
  return filled(findingRow(finding), {}, [about && html("p", { class: "muted" }, about)]);
}

function leadingTo(id, element, key) {
  const node = id && nodesById.get(id);
  return node ? pressable(element, `${key} ${id}`, () => choose(node)) : element;
}

function tree(lines) {
  return lines?.length && html("ul", { class: "tree" }, ...lines.map((line) =>
    html("li", {}, leadingTo(line.id, html("p", {}, ...spans(line.spans)), "line"), tree(line.below))));
}

function table({ columns, rows, rest }) {
  const row = ({ id, cells }) => leadingTo(id,
    html("tr", {}, html("td", {}, ...spans([nodesById.get(id).mark])), ...cells.map((cell) => html("td", {}, cell))), "row");
  return html("div", { class: "wide" },
    html("table", {}, html("tr", {}, html("th", {}), ...columns.map((column) => html("th", {}, column))), ...rows.map(row)),
    rest && html("p", { class: "muted" }, `${rest}. The list of resources has them all.`));
}

function overview() {
  const all = [
    ...section("Status changed", tree(report.changes)),
    ...section("Status", tree(report.status)),
    ...(report.tables ?? []).flatMap((each) => section(each.title, table(each))),
    ...section("Not checked", ...(report.notes ?? []).map((note) => html("p", {}, note))),
  ];
  return all.length ? all : [html("p", { class: "empty" }, "No pack computes a status for these resources. Choose a finding or a resource to see more.")];
}

function checklist(steps) {
  const cause = (finding) => leadingTo(finding.node?.id, html("div", { class: `cause ${finding.severity}` },
    html("p", {}, finding.message), html("p", { class: "muted" }, finding.place)), `step ${finding.position}`);
  return steps && html("ol", { class: "checklist" }, ...steps.map(({ mark, title, note, isFirst, findings: failed = [] }, i) => html("li", {},
    html("p", {}, ...spans([mark]), `${i + 1}. ${title}`, isFirst && html("span", { class: "pill error" }, "the first step that fails")),
    note && html("p", { class: "muted" }, note),
    ...failed.slice(0, findingsPerStep).map((position) => cause(findings[position])),
    failed.length > findingsPerStep && html("p", { class: "muted" }, `and ${number(failed.length - findingsPerStep)} more`))));
}

// involvedWith returns the nodes that a resource's findings are about.
function involvedWith(node) {
  const ids = node.findings.flatMap((finding) => finding.involved ?? []);
  return new Set(ids.flatMap((id) => [nodesById.get(id), nodesById.get(`missing:${id}`)]).filter((other) => other && other !== node));
}

function statusBlock(status) {
  const lines = JSON.stringify(status, null, 2).split("\n");
  const shown = lines.length > statusLines ? [...lines.slice(0, statusLines), "… statute explain --all shows the rest"] : lines;
  const block = html("pre", {});
  block.textContent = shown.map(visible).join("\n");
  return html("details", {}, html("summary", {}, `Computed status (${number(lines.length)} lines)`), block);
}

function resourceDetails(node, unfolded, unfold) {
  const graph = graphAround(node, involvedWith(node), unfolded, choose, unfold);
  const facts = [
    node.role === "missing" ? "It is not in the input." : node.place,
    node.environments.length && `in ${node.environments.join(", ")}`,
    // Beside a finding of trouble, Current would only say that its own status does not show it.
    node.readiness && !(node.readiness.state === "Current" && urgency(node) < 2) && `Readiness: ${node.readiness.state}, ${node.readiness.message}`,
  ];
  return [
    node.glance && html("p", { class: "glance" }, ...spans([node.mark]), node.glance),
    html("p", { class: "muted" }, facts.filter(Boolean).join(" · ")),
    ...section("Checklist", checklist(node.checklist)),
    ...section("Findings", ...node.findings.slice(0, findingsAtOnce).map(explainedFinding),
      node.findings.length > findingsAtOnce && html("p", { class: "muted" }, "The list of findings has the rest.")),
    ...section("Below it", tree(node.below)),
    ...section("What depends on what", graph && html("p", { class: "muted" }, "A → B: A depends on B"), graph && html("div", { id: "graph", class: "wide" }, graph)),
    node.status && statusBlock(node.status),
  ].filter(Boolean);
}
