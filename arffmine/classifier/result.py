"""What `classify` returns."""

from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
import orjson

from arffmine.classifier.evaluation import Evaluation
from arffmine.classifier.model import Classifier
from arffmine.classifier.report import HEADINGS, accuracy_text, evaluation_text, model_text
from arffmine.classifier.stored import json_bytes, model_document
from arffmine.classifier.tables import table_for
from arffmine.classifier.validation import Scored, predict
from arffmine.errors import needs_extra, note
from arffmine.io.options import ReadOptions
from arffmine.io.text.guard import INPUT, refuse_overwriting
from arffmine.io.text.output import PathName, as_text, write_chunks
from arffmine.model.origin import Origin
from arffmine.options import Settings
from arffmine.results.patterns import Patterns
from arffmine.results.result import FORMATS, Chunks, Result

if TYPE_CHECKING:
    from pandas import DataFrame

    from arffmine.mining.steps.record import Steps
    from arffmine.results.charts.canvas import Chart


class Classification(Result):
    """A classifier, and how it did. It prints as the rule list and the evaluation."""

    formats = FORMATS

    def __init__(
        self, model: Classifier, scored: Scored | None, origin: Origin, steps: "Steps | None"
    ) -> None:
        self.model, self.origin, self._scored, self._steps = model, origin, scored, steps
        self._evaluation = scored.evaluation if scored else None

    def __repr__(self) -> str:
        score = f", {self.accuracy:.1%} correct" if self._evaluation else ""
        return f"<Classification of {self.model.target!r}: {len(self.rules)} rules{score}>"

    @property
    def rules(self) -> Patterns:
        """In order of precedence, without the default."""
        rules: Patterns = Patterns(self.model.rules, self.origin)
        rules.files = self.files
        return rules

    @property
    def default(self) -> str:
        """The class of a row that no rule matches."""
        return self.model.classes[self.model.default]

    @property
    def accuracy(self) -> float | None:
        """None if no row had a known class."""
        return self._evaluation.accuracy if self._evaluation else None

    @property
    def baseline(self) -> float | None:
        """The accuracy of always naming the commonest class of the training rows."""
        return self._evaluation.baseline if self._evaluation else None

    @property
    def evaluation(self) -> Evaluation | Any:
        """None if no row had a known class. That is rare, so type checkers demand no test of it."""
        return self._evaluation

    @property
    def steps(self) -> "Steps":
        """The working, if `steps=True` asked for it."""
        if self._steps is None:
            raise AttributeError("This result has no steps. Train it with steps=True.")
        return self._steps

    def predict(self, data: Any, **options: Any) -> list[str]:
        """The class of each row. `options` are those of `read`."""
        table = table_for(self.model, data, Settings(options, ReadOptions)[ReadOptions])
        return list(np.array(self.model.classes, object)[predict(self.model, table).predicted])

    def to_pandas(self) -> "DataFrame":
        """The predictions for the rows that were tried, each with the rule that fired."""
        with needs_extra("pandas"):
            from pandas import DataFrame

        return DataFrame(self._scored.columns() if self._scored else None)

    def save_model(self, path: PathName) -> None:
        refuse_overwriting(path, {name: role for name, role in self.files.items() if role == INPUT})
        write_chunks([json_bytes(model_document(self.model))], path)

    def render(self, format: str) -> Chunks:
        if format == "html":
            return self.page()
        if format == "json":
            return [json_bytes(self._document())]
        if format in ("text", "markdown", "latex"):
            steps = () if self._steps is None else self._steps.render(format)
            return chain(steps, self._text() if format == "text" else self._markup(format))
        if self._steps is not None:
            note(f"The {format} form has the rules alone. The steps are in text, JSON or a page.")
        return self.rules.render(format)

    def _text(self) -> Chunks:
        yield from model_text(self.model, self.origin.facts)
        if self._evaluation:
            yield f"\n{accuracy_text(self._evaluation)}\n\n\n"
            yield from evaluation_text(self._evaluation)

    def _markup(self, format: str) -> Chunks:
        from arffmine.results.markup import MARKUPS

        default = f"A row that matches none gets the class {self.default}."
        sentences = [HEADINGS[self.model.decision], default]
        sentences += [accuracy_text(self._evaluation)] if self._evaluation else []
        yield from self.rules.render(format)
        yield f"\n{MARKUPS[format].escape(' '.join(sentences))}\n"

    def _document(self) -> dict[str, Any]:
        document = model_document(self.model)
        if self._evaluation:
            document["evaluation"] = {**self._evaluation._asdict(), "accuracy": self.accuracy}
        if self._steps is not None:
            document |= orjson.loads(as_text(self._steps.render("json")))
        return document

    def page(self) -> Chunks:
        from arffmine.classifier.charts import classifier_page

        return classifier_page(self.rules.listing, self.model, self._evaluation, self._steps)

    def charts(self) -> tuple[str, list["Chart"]]:
        from arffmine.classifier.charts import classifier_charts, confusion_chart
        from arffmine.results.charts.labels import shortened

        confusion = [confusion_chart(self._evaluation)] if self._evaluation else []
        charts = confusion + classifier_charts(self.rules.listing, self.model)
        return f"A classifier of {shortened(self.model.target, 40)}", charts
