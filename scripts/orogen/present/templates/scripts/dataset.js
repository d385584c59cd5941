// One dataset's findings, as module_data.py gives them.

function summed(steps) {
  let place = 0;
  return steps.map((step) => (place += step));
}

class Findings {
  constructor(data) {
    Object.assign(this, data);
    this.byId = new Map(this.modules.map((module) => [module.module, module]));
    // For each gene, its [module, kme] from the broadest to the finest.
    this.homes = this.genes.id.map(() => []);
    for (const module of this.modules) {
      module.genes.forEach((gene, at) => this.homes[gene].push([module, module.kme[at]]));
    }
  }

  symbol(gene) {
    return this.genes.symbol[gene] || this.genes.id[gene];
  }

  // Those of a gene's modules that hold no other of them, the one that it fits best first.
  finest(gene) {
    const parents = new Set(this.homes[gene].map(([module]) => module.parent));
    return this.homes[gene]
      .filter(([module]) => !parents.has(module.module))
      .sort(([, a], [, b]) => b - a);
  }

  ancestors(module) {
    const parent = this.byId.get(module.parent);
    return parent ? [...this.ancestors(parent), parent] : [];
  }

  term(place) {
    const [library, id, name, size, steps] = this.terms.rows[place];
    return { library, id, name: name || id, size, steps };
  }

  genesBehind(term, module) {
    const own = new Set(summed(module.behind));
    return summed(term.steps)
      .filter((gene) => own.has(gene))
      .map((gene) => this.terms.genes[gene]);
  }

  track(name) {
    return this.samples.tracks.find((track) => track.name === name);
  }

  // What the sheet says of a sample.
  described(sample) {
    const known = this.samples.sheet
      .map((name) => this.track(name))
      .filter((track) => track?.texts[sample]);
    return known.map((track) => `${track.name}: ${track.texts[sample]}`).join("; ");
  }

  moduleLink(module, named = true) {
    const words = named
      ? [element("span", "id", module.module), " ", module.name]
      : [module.module];
    return linkTo(this.name, "module", module.module, ...words);
  }

  searchLink(query, text = query, className = "") {
    return Object.assign(linkTo(this.name, "search", query, text), { className });
  }

  saveMembers(kind) {
    const ids = (module) => module.genes.map((gene) => this.genes.id[gene]);
    const sets = () => this.modules.map((module) => [module.module, module.name, ...ids(module)]);
    const rowsOf = ({ module, genes, kme, contrast }) =>
      genes.map((gene, at) => {
        const change = this.genes.changes[contrast][gene];
        return [this.genes.id[gene], this.symbol(gene), module, kme[at], change, contrast];
      });
    const header = ["id", "symbol", "module", "kme", "log2_change", "contrast"];
    const members = () => [header, ...this.modules.flatMap(rowsOf)];
    downloadRows(`${this.name}-members.${kind}`, kind === "gmt" ? sets() : members());
  }
}

// A dataset is unpacked once, when it is first needed.
function findingsOf(part) {
  const view = part.closest("[data-dataset]");
  const script = view.querySelector('[data-packed="findings"]');
  return (view.findings ??= unpack(script).then((data) => new Findings(data)));
}

onClick(document, "[data-members]", async (button) =>
  (await findingsOf(button)).saveMembers(button.dataset.members),
);
