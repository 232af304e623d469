// Usage: node play-epilog.js FOLDER PLAYS.json, where FOLDER holds Stanford's epilog.js and general.js.
// For each play, prints one line of JSON: what the interpreter says of each of its states.
const fs = require("fs");
const path = require("path");
const vm = require("vm");

const [folder, plays] = process.argv.slice(2);
for (const script of ["epilog.js", "general.js"]) {
  vm.runInThisContext(fs.readFileSync(path.join(folder, script), "utf8"));
}

const show = (term) => (typeof term === "string" ? term : `(${term.map(show).join(" ")})`);
const set = (terms) => [...new Set(terms.map(show))].sort();

for (const { rules, actions } of JSON.parse(fs.readFileSync(plays, "utf8"))) {
  const library = [];
  definerules(library, readdata(rules));
  const states = [findinits(library)];
  actions.forEach((action) => states.push(simulate(read(action), states.at(-1), library)));
  const views = states.map((state) => {
    const over = Boolean(findterminalp(state, library));
    return {
      fluents: set(state),
      legal: over ? [] : set(findlegals(state, library)),
      scores: over ? findroles(library).map((role) => show(findreward(role, state, library))) : [],
    };
  });
  console.log(JSON.stringify(views));
}
