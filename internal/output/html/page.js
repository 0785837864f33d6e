// The filters and the lists. All that is shown follows from the address, so that it can be reloaded, gone back to and sent.

const rowsAtOnce = 100;
const filters = ["search", "severity", "rule", "kind", "namespace", "environment"];
const tabs = [...report.tabs, "Resources"];
const byId = (id) => document.getElementById(id);

function viewInAddress() {
  const written = new URLSearchParams(location.hash.slice(1));
  const view = Object.fromEntries([...filters, "tab", "resource", "finding"].map((key) => [key, written.get(key) ?? ""]));
  if (!tabs.includes(view.tab)) view.tab = tabs.find((tab) => findings.some((finding) => finding.tab === tab)) ?? "Resources";
  return view;
}

// shown is the view on screen, and unfolded says how many more than usual the graph shows of each fold.
let shown = {};
let unfolded = new Map();

function go(changes, { replace = false } = {}) {
  const address = `#${new URLSearchParams(Object.entries({ ...shown, ...changes }).filter(([, value]) => value !== ""))}`;
  history[replace || address === location.hash ? "replaceState" : "pushState"](null, "", address);
  show();
}

function choose(node, finding) {
  go({ resource: node?.id ?? "", finding: finding?.position ?? "" });
  revealChoice();
}

// In a narrow window the details are below the list.
function revealChoice() {
  if (matchMedia("(max-width: 800px)").matches && (shown.resource || shown.finding)) byId("view").scrollIntoView();
}

function resourceRow(node) {
  return html("div", { class: `row ${node.tone}` },
    html("p", {}, html("span", { class: "pill" }, node.sign), ` ${node.kind} `, html("strong", {}, node.path)),
    html("p", { class: "muted" }, [node.label, node.glance, node.place].filter(Boolean).join(" · ")));
}

function listRow(item) {
  return shown.tab === "Resources"
    ? pressable(resourceRow(item), `resource ${item.id}`, () => choose(item))
    : pressable(findingRow(item), `finding ${item.position}`, () => choose(item.tab === "Fixed" ? null : item.node, item));
}

function showRows(items, from, to) {
  const rows = items.slice(from, to).map(listRow);
  byId("list").append(...rows);
  if (to < items.length) {
    const more = html("button", { class: "show-more", type: "button" }, `Show more (${number(items.length - to)} left)`);
    more.addEventListener("click", () => {
      more.remove();
      showRows(items, to, to + rowsAtOnce)[0].focus();
    });
    byId("list").append(more);
  }
  return rows;
}

function showList() {
  const matches = matching(shown);
  for (const button of byId("tabs").children) {
    button.textContent = `${button.value} ${number(matches[button.value].length)}`;
    button.setAttribute("aria-pressed", button.value === shown.tab);
  }
  const items = matches[shown.tab];
  byId("list").replaceChildren(items.length ? "" : html("p", { class: "empty" }, "Nothing to show."));
  byId("list").scrollTop = 0;
  const chosen = items.indexOf(shown.tab === "Resources" ? nodesById.get(shown.resource) : findings[shown.finding]);
  showRows(items, 0, Math.max(rowsAtOnce, chosen + 1))[chosen]?.scrollIntoView({ block: "nearest" });
}

function showDetails() {
  const [node, finding] = [shown.resource && nodesById.get(shown.resource), findings[shown.finding]];
  const unfold = (key) => {
    unfolded.set(key, (unfolded.get(key) ?? 0) + unfoldedAtOnce);
    showDetails();
  };
  const focused = byId("view").contains(document.activeElement) && document.activeElement;
  byId("heading").textContent = visible(node ? node.title : finding ? finding.place || finding.rule : "Overview");
  byId("overview").hidden = !node && !finding;
  byId("details").replaceChildren(...(node ? resourceDetails(node, unfolded, unfold) : finding ? [explainedFinding(finding)] : overview()));
  const graph = byId("graph");
  if (graph) graph.scrollLeft += graph.querySelector(".chosen").getBoundingClientRect().right - graph.getBoundingClientRect().right + box.columnGap;
  if (focused) (elementWithKey("details", focused.dataset.key) ?? byId("heading")).focus({ preventScroll: true });
}

const elementWithKey = (within, key) => [...byId(within).querySelectorAll("[data-key]")].find((element) => element.dataset.key === key);

function show() {
  const before = shown;
  shown = viewInAddress();
  const hasChanged = (keys) => keys.some((key) => shown[key] !== before[key]);
  for (const filter of filters.filter((each) => byId(each).value !== shown[each])) byId(filter).value = shown[filter];
  if (hasChanged([...filters, "tab"])) showList();
  if (hasChanged(["resource", "finding"])) {
    unfolded = new Map();
    showDetails();
    byId("view").scrollTop = 0;
  }
  document.querySelector(".row.chosen")?.classList.remove("chosen");
  elementWithKey("list", shown.tab === "Resources" ? `resource ${shown.resource}` : `finding ${shown.finding}`)?.classList.add("chosen");
}

function offer(filter, values) {
  for (const value of new Set(values)) {
    if (value) byId(filter).append(html("option", { value }, value));
  }
  byId(filter).hidden = byId(filter).options.length < 2;
}

document.title = byId("title").textContent = visible(report.title);
byId("verdict").append(...spans(report.verdict));
byId("made").textContent = visible(`As of ${report.time.replace("T", " ").replace("Z", " UTC")}, by statute ${report.version}`);
offer("severity", ["error", "warning", "info"]);
offer("rule", findings.map((finding) => finding.rule).sort());
offer("kind", resources.map((node) => node.kind).sort());
offer("namespace", resources.map((node) => node.namespace).sort());
offer("environment", environments.length > 1 ? environments : []);
byId("tabs").append(...tabs.map((tab) => html("button", { type: "button", value: tab })));
byId("tabs").addEventListener("click", ({ target }) => target.value && go({ tab: target.value }));
// Back undoes a word in the search box, and not each letter.
byId("filters").addEventListener("input", ({ target }) => go({ [target.id]: target.value }, { replace: target.id === "search" && shown.search !== "" }));
byId("overview").addEventListener("click", () => choose(null));
addEventListener("popstate", show);
show();
revealChoice();
