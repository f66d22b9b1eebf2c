"""The tables and plot of `evaluate`."""

from collections import defaultdict
from typing import TYPE_CHECKING

from lexweight.evaluation.scores import BASELINE, with_margin
from lexweight.report.charts import Table
from lexweight.report.page import render_page

if TYPE_CHECKING:
    from lexweight.evaluation.relevance import Evaluation

LEGEND = (
    "clean: Spearman between a term's weight and its average precision as a query.",
    "mixed: the same, with strays from other categories in the lexicon.",
    "significant: the share of categories where that is above 0 with p < 0.05.",
    "strays: how often a category's own term outranks a stray.",
    f"* {BASELINE} sees the labels and chose the lexicons, so with strays it is no fair rival.",
)


def methods_table(study: "Evaluation") -> Table:
    rows = [
        (
            f"{s.method} *" if s.method == BASELINE else s.method,
            with_margin(s.clean, s.clean_margin),
            f"{s.significant:.0%}",
            with_margin(s.mixed, s.mixed_margin),
            f"{s.mixed_significant:.0%}",
            with_margin(s.strays, s.strays_margin),
        )
        for s in study.methods
    ]
    header = ("method", "clean", "significant", "mixed", "significant", "strays")
    return Table("Means over the categories, with 95% margins", header, rows, "<>>>>>")


def evaluation_page(study: "Evaluation") -> bytes:
    by_method = defaultdict(list)
    for score in study.categories:
        by_method[score.method].append(score)
    tables = [
        Table(
            method,
            ("category", "documents", "terms", "clean", "mixed", "strays"),
            [
                (
                    s.category,
                    f"{s.documents:,}",
                    f"{s.terms:,}",
                    f"{s.clean:.2f}",
                    f"{s.mixed:.2f}",
                    f"{s.strays:.2f}",
                )
                for s in sorted(scores, key=lambda score: -score.mixed)
            ],
            "<>>>>>",
        )
        for method, scores in by_method.items()
    ]
    return render_page(
        "studies/evaluation.html",
        study=study,
        legend=LEGEND,
        methods=methods_table(study),
        by_method=by_method,
        categories=tables,
    )
