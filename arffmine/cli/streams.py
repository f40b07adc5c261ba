"""The input and number options of Weka's filters and converters."""

from arffmine.io.load import load_weka
from arffmine.model.dataset import Dataset
from arffmine.options import Options, option


class EncodingOptions(Options):
    """Text"""

    encoding: str | None = option(
        None, None, "The input's encoding. Default: detected.", metavar="NAME"
    )


class TextOptions(EncodingOptions):
    """Text"""

    decimal: int = option("-decimal", 6, "Most decimals to write.", at_least=0, at_most=340)


class StreamOptions(TextOptions):
    """Input and text"""

    lacks = ("-compress",)

    input: str = option(
        "-i", "-", "The ARFF or CSV file.", metavar="FILE", default_in_words="standard input"
    )

    def load(self) -> Dataset:
        return load_weka(self.input, self.encoding)
