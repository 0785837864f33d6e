"use strict";

// The report, and the questions that the page asks of it.

const report = JSON.parse(document.getElementById("content").textContent);
const nodes = report.nodes ?? [];
const findings = report.findings ?? [];
const environments = report.environments ?? [];

// A node's tone is the class of its mark.
const tones = ["error", "warning", "muted", "ok"];
const urgency = (node) => (node.sign === "·" ? tones.length : tones.indexOf(node.tone));
const worstFirst = (a, b) => urgency(a) - urgency(b) || a.position - b.position;
const nodesById = new Map(nodes.map((node) => [node.id, node]));

nodes.forEach((node, position) => {
  node.position = position;
  [node.tone, node.sign] = [node.mark[0], node.mark[1].trim()];
  node.path = [node.namespace, node.name].filter(Boolean).join("/");
  node.title = `${node.kind} ${node.path}`;
  node.environments = (node.environments ?? []).map((index) => environments[index]);
  node.findings = [];
  node.dependents = [];
});
findings.forEach((finding, position) => {
  const node = nodes[finding.node];
  Object.assign(finding, { position, node });
  if (finding.tab !== "Fixed") node?.findings.push(finding);
  finding.words = searchable(finding.rule, finding.place, finding.path, finding.message, finding.fix);
});
for (const node of nodes) {
  node.links = (node.links ?? []).map((position) => nodes[position]);
  node.links.forEach((link) => link.dependents.push(node));
  node.words = searchable(node.title, node.label, node.place, node.glance, node.readiness?.state);
}
const resources = nodes.filter((node) => node.role === "judged").sort(worstFirst);

function searchable(...texts) {
  return texts.join(" ").toLowerCase();
}

// reached follows "links" or "dependents" through junctions. Surveys would link everything, and are left out.
function reached(node, direction) {
  node.reached ??= {};
  if (node.reached[direction]) return node.reached[direction];
  const seen = new Set([node]);
  const found = new Set();
  const queue = [node];
  for (const at of queue) {
    for (const next of at[direction]) {
      if (seen.has(next) || next.role === "survey") continue;
      seen.add(next);
      if (next.role === "junction") queue.push(next);
      else found.add(next);
    }
  }
  return (node.reached[direction] = found);
}

function hangsUnder(node, other) {
  const passed = new Set();
  for (let at = node; at?.under && !passed.has(at); at = nodesById.get(at.under)) {
    if (at.under === other.id) return true;
    passed.add(at);
  }
  return false;
}

// Two verdicts may read each other, as a Gateway counts its routes. The one that belongs to the other then depends on it.
function dependsOn(node, other) {
  if (!reached(other, "links").has(node) || hangsUnder(node, other)) return true;
  if (hangsUnder(other, node)) return false;
  return (reached(node, "dependents").size - reached(other, "dependents").size || other.position - node.position) < 0;
}

function neighbours(node, direction) {
  const isKept = (next) => (direction === "links" ? dependsOn(node, next) : dependsOn(next, node));
  return [...reached(node, direction)].filter(isKept).sort(worstFirst);
}

// matching returns the members of each tab that pass the filters.
function matching({ search, severity, rule, kind, namespace, environment }) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const says = (item) => words.every((word) => item.words.includes(word));
  const within = (node) => (!kind || node?.kind === kind) && (!namespace || node?.namespace === namespace) &&
    (!environment || !node || node.environments.includes(environment));
  const found = new Set(findings.filter((finding) =>
    (!severity || finding.severity === severity) && (!rule || finding.rule === rule) && within(finding.node) && says(finding) &&
    (!environment || !finding.environments || finding.environments.includes(environment))));
  const isWanted = (node) => node.findings.some((finding) => found.has(finding)) || (!rule && (!severity || node.tone === severity) && says(node));
  return {
    ...Object.fromEntries(report.tabs.map((tab) => [tab, [...found].filter((finding) => finding.tab === tab)])),
    Resources: resources.filter((node) => within(node) && isWanted(node)),
  };
}

// visible spells out what would reorder or hide the text around it.
function visible(text) {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, (character) =>
    character === "\n" ? "\\n" : "\\u" + character.codePointAt(0).toString(16).padStart(4, "0"));
}

// filled gives an element attributes and children. A string only ever becomes a text node.
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter(Boolean).map((child) => (typeof child === "string" ? visible(child) : child)));
  return element;
}

const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// The key finds the element again after it has been drawn anew, so that it keeps the focus.
function pressable(element, key, action) {
  element.addEventListener("click", action);
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action();
  });
  return filled(element, { role: "button", tabindex: 0, "data-key": key }, []);
}

const spans = (all) => all.map(([classes, text]) => html("span", { class: classes }, text));
const number = (n) => n.toLocaleString("en");

