// The graph draws one node between its neighbours, worst first, and folds the rest, so its size is bounded.

const box = { width: 250, height: 58, columnGap: 48, rowGap: 10, margin: 4, characters: 29 };
const shownPerKind = 4;
const unfoldedAtOnce = 20;

// column returns a node's neighbours in a direction. Many of one kind end in a fold that stands for the rest.
function column(node, direction, involved, unfolded) {
  const all = neighbours(node, direction).sort((a, b) => involved.has(b) - involved.has(a));
  return [...new Set(all.map((next) => next.kind))].flatMap((kind) => {
    const group = all.filter((next) => next.kind === kind);
    const key = `${direction} ${kind}`;
    const room = shownPerKind + (unfolded.get(key) ?? 0);
    return group.length <= room + 1 ? group : [...group.slice(0, room), { key, kind, hidden: group.slice(room) }];
  });
}

// graphAround is null for a node with no neighbour. Every arrow points right, to what is depended on.
function graphAround(node, involved, unfolded, choose, unfold) {
  const [before, after] = ["dependents", "links"].map((direction) => column(node, direction, involved, unfolded));
  const columns = [before, [node], after].filter((items) => items.length);
  if (columns.length === 1) return null;
  const corners = new Map(columns.flatMap((items, x) => items.map((item, y) =>
    [item, { x: box.margin + x * (box.width + box.columnGap), y: box.margin + y * (box.height + box.rowGap) }])));
  const edges = [...before.map((from) => [from, node]), ...after.map((to) => [node, to])]
    .map(([from, to]) => edge(from, to, corners, involved.has(to) || involved.has(from)));
  const boxes = [...corners].map(([item, corner]) => (item.hidden
    ? pressable(foldBox(item, corner), item.key, () => unfold(item.key))
    : pressable(nodeBox(item, corner, item === node, involved.has(item)), `box ${item.id}`, () => choose(item))));
  const arrow = svg("marker", { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto" },
    svg("path", { d: "M0 0L8 4L0 8z" }));
  return svg("svg", {
    width: columns.length * (box.width + box.columnGap) - box.columnGap + 2 * box.margin,
    height: Math.max(before.length, after.length) * (box.height + box.rowGap),
  }, arrow, ...edges, ...boxes);
}

function edge(from, to, corners, isInvolved) {
  const [start, end] = [corners.get(from), corners.get(to)];
  const [left, right, middle] = [start.x + box.width, end.x, box.height / 2];
  const bend = (left + right) / 2;
  return svg("path", {
    class: `edge ${isInvolved ? "error" : ""}`,
    d: `M${left},${start.y + middle}C${bend},${start.y + middle} ${bend},${end.y + middle} ${right},${end.y + middle}`,
    "marker-end": "url(#arrow)",
  }, svg("title", {}, `${from.title ?? from.kind} depends on ${to.title ?? to.kind}`));
}

function nodeBox(node, corner, isChosen, isInvolved) {
  const remarks = [["missing", "inventory"].includes(node.role) && node.role, isInvolved && node.role !== "missing" && "cause"];
  const classes = [node.tone, node.role, isChosen && "chosen", isInvolved && "cause"].filter(Boolean).join(" ");
  const sign = isInvolved && node.sign === "·" ? "!" : node.sign;
  return labelledBox(classes, corner, sign, [node.kind, ...remarks].filter(Boolean).join(", "), node.name, node.namespace ?? "");
}

function foldBox(fold, corner) {
  const faulty = fold.hidden.filter((node) => ["error", "warning"].includes(node.tone)).length;
  return labelledBox("muted more", corner, "+", fold.kind, `${number(fold.hidden.length)} more`, faulty ? `${number(faulty)} not healthy` : "");
}

function labelledBox(classes, { x, y }, sign, kind, name, below) {
  return svg("g", { class: `node ${classes}`, transform: `translate(${x} ${y})` },
    svg("title", {}, `${kind} ${name}`),
    svg("rect", { width: box.width, height: box.height, rx: 8 }),
    svg("text", { class: "sign", x: 16, y: 34 }, sign),
    ...[kind, name, below].map((text, line) => svg("text", { class: line === 1 ? "" : "kind", x: 31, y: 17 + 16 * line }, shortened(text))));
}

// shortened cuts out the middle, since names that differ tend to differ at the end.
function shortened(text) {
  const characters = [...visible(text)];
  if (characters.length <= box.characters) return text;
  const head = Math.floor(box.characters / 3);
  return `${characters.slice(0, head).join("")}…${characters.slice(head + 1 - box.characters).join("")}`;
}
