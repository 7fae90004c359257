// The problems on offer: what each is, and its input with an example.

/**
 * An input's values are all text, as in the address. A box that is ticked has "yes".
 * @typedef {Record<string, string>} Input
 */

/**
 * @typedef {object} Field
 * @property {string} name Its name in a request, and in the address.
 * @property {string} label
 * @property {"number" | "line" | "text" | "check" | "select" | "sudoku" | "maze"} kind
 * @property {string} example
 * @property {Record<string, string>} [options] The label of each value of a "select".
 * @property {string[]} [questions] The questions about a graph that it belongs to, if not to all.
 */

/** @typedef {{title: string, about: string, fields: Field[]}} Problem */

/**
 * @param {Field["kind"]} kind
 * @param {string} label
 * @param {string} example
 * @returns {Field}
 */
const textField = (kind, label, example) => ({ name: "text", kind, label, example: example.trimStart() });

const SUDOKU = `
.42.68.7.
7.1..469.
..6.1285.
67..2..8.
3.96.57.1
.5..7..26
.6324.9..
.158..2.7
.9.53.46.`;

const MAZE = `
S....#...
.###.#.#.
.#...#.#.
.#####.#.
.......#.
.#.###.#.
...#....E`;

const GRAPH = `
algebra physics
algebra chemistry
physics chemistry
chemistry biology
biology art
art history
history latin
latin algebra
latin physics`;

const PACKING = `
board
#####
#####
#####

piece P
###
##.

piece U
#.#
###

piece V
#..
#..
###`;

const COVER = `
| Each job is done by exactly one team.
cook wash shop sweep dust
cook wash
cook shop
wash sweep
shop sweep dust
shop dust
sweep
wash dust`;

const MODEL = `
# What is best to carry in 9 kg?
maximize = """
  9*tent + 7*pot + 4*axe + 3*cup"""
constraints = ["""
  5*tent + 4*pot + 3*axe + 2*cup
  <= 9"""]

[variables]
tent = [1, 0]
pot = [1, 0]
axe = [1, 0]
cup = [1, 0]`;

/** @type {Record<string, Problem>} */
export const PROBLEMS = {
  queens: {
    title: "Queens",
    about: "Put N queens on an N×N board, so that no two share a row, a column or a diagonal.",
    fields: [{ name: "size", kind: "number", label: "Size", example: "5" }],
  },
  sudoku: {
    title: "Sudoku",
    about: "Fill the grid so that each row, column and box has every digit once.",
    fields: [textField("sudoku", "The puzzle as text", SUDOKU)],
  },
  maze: {
    title: "Maze",
    about: "Find a way from the start, S, to the goal, E, that visits no square twice.",
    fields: [textField("maze", "The maze as text", MAZE)],
  },
  knight: {
    title: "Knight",
    about: "Move a chess knight so that it visits every square of the board exactly once.",
    fields: [
      { name: "size", kind: "line", label: "Size, such as 5 or 5x6", example: "3x7" },
      { name: "closed", kind: "check", label: "End a move away from the start", example: "" },
    ],
  },
  permutations: {
    title: "Permutations",
    about: "List every order in which some items can stand.",
    fields: [textField("text", "Items: words on one line, or one item a line", "red green blue")],
  },
  graph: {
    title: "Graph",
    about: "Colour a graph so that neighbours differ, or find its cliques, paths or cycles.",
    fields: [
      textField("text", "Edges: two names a line", GRAPH),
      {
        name: "question",
        kind: "select",
        label: "Find",
        example: "colour",
        options: { colour: "Colourings", cliques: "Cliques", paths: "Paths", cycles: "Cycles" },
      },
      {
        name: "colours",
        kind: "number",
        label: "Colours (blank for the fewest)",
        example: "3",
        questions: ["colour"],
      },
      { name: "from", kind: "line", label: "From", example: "algebra", questions: ["paths"] },
      { name: "to", kind: "line", label: "To", example: "art", questions: ["paths"] },
      {
        name: "hamiltonian",
        kind: "check",
        label: "Visit every vertex",
        example: "",
        questions: ["paths", "cycles"],
      },
      {
        name: "best",
        kind: "check",
        label: "Find the largest",
        example: "",
        questions: ["cliques", "paths", "cycles"],
      },
    ],
  },
  pack: {
    title: "Packing",
    about: "Fit all the pieces into the board, turning and flipping them as needed.",
    fields: [textField("text", "The board and the pieces: # is a cell, and . is none", PACKING)],
  },
  cover: {
    title: "Exact cover",
    about: "Pick some of the options, so that every item is in exactly one of them.",
    fields: [textField("text", "A line of items, then one option a line", COVER)],
  },
  model: {
    title: "Model",
    about: "Give each variable a value so that all the constraints, which are Python expressions, hold.",
    fields: [textField("text", "The model, in TOML", MODEL)],
  },
};

/**
 * @param {string} problem
 * @returns {Input}
 */
export function exampleOf(problem) {
  return Object.fromEntries(PROBLEMS[problem].fields.map(({ name, example }) => [name, example]));
}

/**
 * @param {Field} field
 * @param {Input} input
 */
export const applies = (field, input) => field.questions?.includes(input.question) ?? true;

/**
 * The part of a request that states the problem.
 * @param {string} problem
 * @param {Input} input
 */
export function statement(problem, input) {
  const entries = PROBLEMS[problem].fields
    .filter((field) => applies(field, input))
    .map(({ name, kind }) => [name, kind === "check" ? input[name] === "yes" : input[name]]);
  return { problem, input: Object.fromEntries(entries) };
}
