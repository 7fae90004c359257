// The board of a graph. It draws as `network.rs` does, which supplies the outline of each edge.

import { shape } from "./dom.js";

export class NetworkBoard {
  /**
   * @param {SVGSVGElement} svg
   * @param {import("./trace.js").Scene} scene
   * @param {import("./states.js").States} states
   */
  constructor(svg, scene, states) {
    this.scene = scene;
    this.states = states;
    this.outlines = new Map(scene.edges.map(([from, to, outline]) => [this.#key(from, to), outline]));
    this.bold = shape("path", { class: "edges bold" });
    this.marks = shape("g", {});
    const [width, height] = scene.size;
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    svg.style.maxWidth = `${1.5 * width}px`;
    svg.style.alignSelf = "center";
    const edges = shape("path", { class: "edges", d: [...this.outlines.values()].join("") });
    svg.replaceChildren(edges, this.bold, this.marks);
  }

  /**
   * Shows a node's state, and marks the vertex that a step is about.
   * @param {number} node
   * @param {import("./trace.js").Mark[]} marks
   */
  show(node, marks) {
    this.states.moveTo(node);
    this.bold.setAttribute("d", this.#boldEdges(node).join(""));
    this.marks.replaceChildren(...this.scene.vertices.map((_, vertex) => this.#vertex(vertex)));
    for (const [[, vertex], look] of marks) {
      if (vertex < this.scene.vertices.length) this.#mark(vertex, look);
    }
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #key(from, to) {
    return this.scene.isDirected || from < to ? `${from} ${to}` : `${to} ${from}`;
  }

  /** @param {number} node */
  #boldEdges(node) {
    const outlines = [];
    for (let link = this.states.paths[node]; link?.before; link = link.before) {
      outlines.push(this.outlines.get(this.#key(link.before.cell, link.cell)));
    }
    if (this.states.paths[node]) return outlines;
    const isChosen = (/** @type {number} */ vertex) => this.states.tone(vertex) === "chosen";
    const among = this.scene.edges.filter(([from, to]) => from !== to && isChosen(from) && isChosen(to));
    return among.map(([, , outline]) => outline);
  }

  /** @param {number} vertex */
  #vertex(vertex) {
    const { vertices, radius, nameDrop, colours } = this.scene;
    const [name, [x, y]] = vertices[vertex];
    const look = { class: `vertex ${this.states.tone(vertex)}`, "data-cell": vertex };
    const group = shape("g", { ...look, transform: `translate(${x} ${y})` });
    group.append(
      shape("circle", { class: "disc", r: radius }),
      shape("text", { class: nameDrop ? "below" : "inside", y: nameDrop, dy: ".35em" }, name),
    );
    const text = this.states.text(vertex);
    if (/^\d+$/.test(text)) group.style.setProperty("--fill", colours[Number(text) % colours.length]);
    if (text !== "") {
      group.append(
        shape("circle", { class: "badge", cx: radius, cy: -radius, r: 9 }),
        shape("text", { class: "badge", x: radius, y: -radius, dy: ".35em" }, text),
      );
    }
    return group;
  }

  /**
   * @param {number} vertex
   * @param {string} verb
   */
  #mark(vertex, verb) {
    const [x, y] = this.scene.vertices[vertex][1];
    const reach = this.scene.radius + 7;
    const box = `M${x - reach} ${y - reach}h${2 * reach}v${2 * reach}h${-2 * reach}z`;
    const cross = verb === "reject" ? `M${x - 9} ${y - 9}l18 18m0 -18l-18 18` : "";
    this.marks.append(shape("path", { class: `mark ${verb}`, d: box + cross, "data-cell": vertex }));
  }
}
