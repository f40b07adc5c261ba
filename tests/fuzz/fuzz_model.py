"""A saved classifier either loads and works, or is refused with a message.

pip install atheris; python tests/fuzz/fuzz_model.py -max_total_time=600
"""

import io
import logging
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["arffmine"]):
    import arffmine
    from arffmine.classifier.classify import classify

TABLE = "@relation r\n@attribute n numeric\n@attribute w {a,b}\n@attribute c {x,y,z}\n@data\n"
TABLE += "1,a,x\n5,a,y\n5,b,z\n9,b,x\n9,?,x\n" * 9


def try_model(raw):
    try:
        result = classify(data, model=io.BytesIO(raw))
    except arffmine.ArffmineError:
        return
    for format in ("text", "csv", "json"):
        list(result.render(format))


if __name__ == "__main__":
    logging.disable()
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder)
        (corpus / "table.arff").write_text(TABLE)
        data = arffmine.read(corpus / "table.arff")
        for method in ("pruned", "cba", "vote"):
            classify(data, method=method, save=corpus / method)
        atheris.Setup([*sys.argv, folder], try_model)
        atheris.Fuzz()
