"""What `learn` does to search and to word scores. It learns into a copy of the snapshot."""

from accuracy import markdown
from accuracy_vocabularies import with_added, word_scores
from peers import DATA, tsv_rows

from lexwalk import Lexwalk
from lexwalk.loader.edits.additions import Addition, Planned, Target
from lexwalk.loader.edits.base_graph import BaseGraph
from lexwalk.loader.edits.learned import learned_claims
from lexwalk.relatedness.learning.counts import Counts
from lexwalk.relatedness.learning.facts import learn_facts
from lexwalk.relatedness.reading.reader import Reader

TEXTS, QUERIES = (DATA / "retrieval" / f"cranfield-{name}.tsv" for name in ("texts", "dev"))


def learned(lw: Lexwalk, texts: list[str]) -> Addition:
    counts = Counts(lw.snapshot.view(Reader), texts)
    facts, names = learn_facts(lw.snapshot, counts), lw.snapshot.graph.nodes["Synset"]["name"]
    senses = {word: names[sense.synset] for word, sense in facts.senses.items()}

    def plan(target: Target) -> Planned:
        base = BaseGraph(target.graph, {}, ())
        return Planned(learned_claims(base, target.source, senses, facts.pins, facts.links, counts.uses))

    return Addition(len(texts), plan)


def figures(lw: Lexwalk) -> list[str]:
    return [f"{lw.evaluate(QUERIES, 'search', texts=TEXTS).ndcg:.3f}", word_scores(lw)[0]]


def section(lw: Lexwalk) -> str:
    rows = [["As shipped", *figures(lw)]]
    with with_added(lw, learned(lw, [row["text"] for row in tsv_rows(TEXTS)])) as (taught, _):
        for table in lw.snapshot.folder.glob("static-table-*"):
            (taught.snapshot.folder / table.name).write_bytes(table.read_bytes())
        rows.append(["After `learn` on Cranfield's 1,400 abstracts", *figures(taught)])
    return "## Learning\n\n" + markdown(["Graph", "`search`: nDCG@10 on cranfield-dev", "`related`: men-dev"], rows)


if __name__ == "__main__":
    print(section(Lexwalk()))
