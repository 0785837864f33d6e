// The graph draws a few nodes and what surrounds them, worst first, and folds the rest, so its size is bounded.

const box = { width: 224, height: 44, columnGap: 64, rowGap: 10, margin: 4, characters: 25 };
const overviewRows = 24;
const shownPerKind = { chosen: 6, overview: 3, further: 2 };
const unfoldedAtOnce = 20;
const depth = 2;

class Drawing {
  // places maps a node, or a fold that stands for several, to its column and row.
  places = new Map();
  folds = [];
  nextRow = new Map();

  // unfolded says how many more than usual to show of each fold, by its key.
  constructor(unfolded) {
    this.unfolded = unfolded;
  }

  get rows() {
    return Math.max(0, ...this.nextRow.values());
  }

  place(item, column, least) {
    const row = Math.max(least, this.nextRow.get(column) ?? 0);
    this.places.set(item, { column, row });
    this.nextRow.set(column, row + 1);
  }

  // grow adds a node's neighbours in the next column. It skips the kinds that
  // led here, or every hub would bring in all the siblings of where it started.
  grow(node, direction, limit, passedKinds = []) {
    const from = this.places.get(node);
    const column = from.column + (direction === "links" ? 1 : -1);
    const mutual = new Set(direction === "dependents" ? neighbours(node, "links") : []);
    const fresh = neighbours(node, direction)
      .filter((next) => !this.places.has(next) && !mutual.has(next) && !passedKinds.includes(next.kind));
    const added = [];
    for (const kind of new Set(fresh.map((next) => next.kind))) {
      const group = fresh.filter((next) => next.kind === kind);
      const key = [node.position, direction, kind].join();
      const room = limit + (this.unfolded.get(key) ?? 0);
      const shown = group.length <= room + 1 ? group : group.slice(0, room);
      shown.forEach((next) => this.place(next, column, from.row));
      added.push(...shown);
      if (shown.length < group.length) {
        const fold = { key, kind, node, direction, hidden: group.slice(room) };
        this.folds.push(fold);
        this.place(fold, column, from.row);
      }
    }
    if (direction === "links" && column < depth) {
      added.forEach((next) => this.grow(next, direction, shownPerKind.further, [...passedKinds, node.kind]));
    }
  }

  around(node) {
    this.place(node, 0, 0);
    this.grow(node, "links", shownPerKind.chosen);
    this.grow(node, "dependents", shownPerKind.chosen);
  }

  // overview starts from as many of the nodes as fit: faults first, then those that depend on something.
  overview(candidates) {
    const rank = (node) => 2 * tones.indexOf(node.tone) + (node.links.length ? 0 : 1);
    for (const node of candidates.toSorted((a, b) => rank(a) - rank(b))) {
      if (this.rows >= overviewRows) break;
      if (this.places.has(node)) continue;
      // Beside a graph, a healthy box with no line says nothing.
      if (this.nextRow.size > 1 && node.tone === "ok" && !node.links.length) break;
      this.place(node, 0, this.rows);
      this.grow(node, "links", shownPerKind.overview);
    }
  }

  // edges has one line for two nodes that depend on each other.
  edges() {
    const edges = new Map();
    for (const from of this.places.keys()) {
      if (from.hidden) continue;
      for (const to of neighbours(from, "links").filter((next) => this.places.has(next))) {
        const reverse = edges.get(`${to.position},${from.position}`);
        if (reverse) reverse.mutual = true;
        else edges.set(`${from.position},${to.position}`, { from, to });
      }
    }
    const ofFolds = this.folds.map((fold) => (fold.direction === "links" ? { from: fold.node, to: fold } : { from: fold, to: fold.node }));
    return [...edges.values(), ...ofFolds];
  }

  render(chosen, choose, unfold) {
    const first = Math.min(...this.nextRow.keys());
    const corner = (item) => ({
      x: box.margin + (this.places.get(item).column - first) * (box.width + box.columnGap),
      y: box.margin + this.places.get(item).row * (box.height + box.rowGap),
    });
    const boxes = [...this.places.keys()].map((item) => item.hidden
      ? pressable(foldBox(item, corner(item)), () => unfold(item.key))
      : pressable(nodeBox(item, corner(item), item === chosen), () => choose(item)));
    const arrow = svg("marker",
      { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto" },
      svg("path", { d: "M0 0L8 4L0 8z" }));
    const size = { width: this.nextRow.size * (box.width + box.columnGap) - box.columnGap / 4, height: this.rows * (box.height + box.rowGap) };
    return svg("svg", { ...size, viewBox: `0 0 ${size.width} ${size.height}` }, arrow, ...this.edges().map((edge) => edgeLine(edge, corner(edge.from), corner(edge.to))), ...boxes);
  }
}

function edgeLine({ to, mutual }, start, end) {
  // Within a column, a line leaves and comes back on the right.
  const leaves = start.x <= end.x ? 1 : -1;
  const arrives = start.x < end.x ? -1 : 1;
  const port = (corner, side) => [corner.x + (side > 0 ? box.width : 0), corner.y + box.height / 2];
  const pulled = ([x, y], side) => [x + side * box.columnGap * 0.6, y];
  const [a, b] = [port(start, leaves), port(end, arrives)];
  return svg("path", {
    class: `edge ${!mutual && ["missing", "error"].includes(to.tone) ? to.tone : ""}`,
    d: `M${a}C${pulled(a, leaves)} ${pulled(b, arrives)} ${b}`,
    "marker-end": "url(#arrow)",
  });
}

function nodeBox(node, corner, isChosen) {
  const kind = node.kind + (["missing", "inventory"].includes(node.role) ? `, ${node.role}` : "");
  return labelledBox(`${node.tone} ${isChosen ? "chosen" : ""}`, corner, signs[node.tone], kind, node.label);
}

function foldBox(fold, corner) {
  const faulty = fold.hidden.filter((node) => ["missing", "error", "warning"].includes(node.tone)).length;
  return labelledBox("more", corner, "+", fold.kind, `${number(fold.hidden.length)} more${faulty ? `, ${number(faulty)} faulty` : ""}`);
}

function labelledBox(classes, { x, y }, sign, kind, label) {
  return svg("g", { class: `node ${classes}`, transform: `translate(${x} ${y})` },
    svg("title", {}, `${kind} ${label}`),
    svg("rect", { width: box.width, height: box.height, rx: 8 }),
    svg("text", { class: "sign", x: 17, y: 27 }, sign),
    svg("text", { class: "kind", x: 33, y: 17 }, shortened(kind, box.characters + 4)),
    svg("text", { x: 33, y: 34 }, shortened(label, box.characters)));
}

// shortened cuts out the middle, since names that differ tend to differ at the end.
function shortened(text, limit) {
  const characters = [...visible(text)];
  if (characters.length <= limit) return text;
  const head = Math.floor(limit / 3);
  return `${characters.slice(0, head).join("")}…${characters.slice(head + 1 - limit).join("")}`;
}

