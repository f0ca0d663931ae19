import importlib

import nbformat
from nbformat import v4

from coursegrader.run.libraries import imports_of


def imports_for(folder, *cells):
    nbformat.write(v4.new_notebook(cells=list(cells)), folder / "hw.ipynb")
    return imports_of(folder)


def test_imports_are_taken_from_code_and_not_from_prose(tmp_path):
    code = v4.new_code_cell("import json\ndef f():\n    from scipy import stats")
    assert imports_for(tmp_path, code, v4.new_markdown_cell("import this")) == {"json": [], "scipy": ["stats"]}


def test_a_library_that_the_prose_offers_is_loaded_ahead(tmp_path):
    assert "statsmodels.api" in imports_for(tmp_path, v4.new_markdown_cell("You may use statsmodels."))


def test_the_parts_of_pandas_that_are_loaded_ahead_exist(tmp_path):
    """Loading ahead passes over a module that has moved, and grading would only get slower."""
    modules = imports_for(tmp_path, v4.new_code_cell("import pandas"))
    assert len(modules) > 1
    for module in modules:
        importlib.import_module(module)
