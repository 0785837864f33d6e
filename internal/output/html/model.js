"use strict";

// The report, and the questions that the page asks of it.

const report = JSON.parse(document.getElementById("content").textContent);
const { nodes, findings } = report;

// A node's tone is the first of these that applies to it.
const signs = { missing: "✗", error: "✗", warning: "!", info: "i", unchecked: "?", ok: "✓", unevaluated: "·" };
const tones = Object.keys(signs);
const healthTones = { bad: "error", warn: "warning", unknown: "unchecked" };
const worstFirst = (a, b) => tones.indexOf(a.tone) - tones.indexOf(b.tone) || a.position - b.position;

nodes.forEach((node, position) => {
  node.position = position;
  node.label = [node.namespace, node.name].filter(Boolean).join("/") || node.place || "";
  node.findings = [];
  node.dependents = [];
});
for (const finding of findings) {
  const node = nodes[finding.node];
  finding.node = node;
  node?.findings.push(finding);
  finding.words = searchable(finding.rule, finding.place, finding.path, finding.message, finding.fix, node?.kind, node?.label);
}
for (const node of nodes) {
  node.links = (node.links ?? []).map((position) => nodes[position]);
  node.links.forEach((link) => link.dependents.push(node));
  node.tone = toneOf(node);
  node.words = searchable(node.kind, node.label, node.place, node.glance, node.readiness?.state);
}
const resources = nodes.filter((node) => node.role === "judged").sort(worstFirst);

function searchable(...texts) {
  return texts.join(" ").toLowerCase();
}

function toneOf(node) {
  if (node.role !== "judged") return node.role === "missing" ? "missing" : "unevaluated";
  const severities = node.findings.map((finding) => finding.severity);
  return tones.find((tone) => severities.includes(tone)) ?? healthTones[node.health] ?? "ok";
}

// neighbours follows "links" or "dependents" through junctions. Surveys would link everything, and are left out.
function neighbours(node, direction) {
  const seen = new Set([node]);
  const found = [];
  const queue = [node];
  for (const at of queue) {
    for (const next of at[direction]) {
      if (seen.has(next) || next.role === "survey") continue;
      seen.add(next);
      (next.role === "junction" ? queue : found).push(next);
    }
  }
  return found.sort(worstFirst);
}

function matching({ search, severity, rule, kind, namespace }) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const says = (item) => words.every((word) => item.words.includes(word));
  const within = (node) => (!kind || node?.kind === kind) && (!namespace || node?.namespace === namespace);
  const found = new Set(findings.filter((finding) =>
    (!severity || finding.severity === severity) && (!rule || finding.rule === rule) && within(finding.node) && says(finding)));
  return {
    findings: [...found],
    resources: resources.filter((node) =>
      within(node) && (node.findings.some((finding) => found.has(finding)) || (!severity && !rule && says(node)))),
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

function pressable(element, action) {
  element.addEventListener("click", action);
  element.addEventListener("keydown", (event) => event.key === "Enter" && action());
  return filled(element, { role: "button", tabindex: 0 }, []);
}

const number = (n) => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

