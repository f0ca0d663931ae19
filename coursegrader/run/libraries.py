"""The libraries that an assignment needs."""

import ast
from importlib import metadata
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement

from coursegrader.model.errors import CourseError
from coursegrader.model.notebooks import read_cells, text_of
from helpers.checks.code import parse

# What answers tend to load where an assignment so much as names a library.
_INVITED = {
    "pandas": ["pandas.io.formats.html", "pandas.io.formats.string", "pandas.plotting._matplotlib"],
    "statsmodels": ["statsmodels.api", "statsmodels.formula.api"],
}


def require_packages(packages: list[str]) -> None:
    """Students have the course's extra packages, so the grader must too."""
    if missing := [text for text in packages if not _is_installed(text)]:
        quoted = " ".join(f'"{text}"' for text in missing)
        raise CourseError(
            f"Course.packages lists {quoted}, which the grader's Python lacks, so nothing was graded. "
            f"Run `uv pip install {quoted}` in its environment, or add `--with` for each to `uv tool install`."
        )


def _is_installed(text: str) -> bool:
    try:
        requirement = Requirement(text)
    except InvalidRequirement as error:
        raise CourseError(f"{text!r} in Course.packages is not a requirement such as 'seaborn>=0.13'.") from error
    if requirement.marker and not requirement.marker.evaluate():
        return True
    try:
        return requirement.specifier.contains(metadata.version(requirement.name), prereleases=True)
    except metadata.PackageNotFoundError:
        return False


def imports_of(folder: Path) -> dict[str, list[str]]:
    """The modules that an assignment's notebooks and Python files will import, and the names taken from each."""
    sources = [path.read_text("utf-8", "replace") for path in folder.glob("*.py")]
    prose: list[str] = []
    for path in folder.glob("*.ipynb"):
        for cell in read_cells(path):
            texts = sources if cell["cell_type"] == "code" else prose
            texts.append(text_of(cell))
    imports: dict[str, list[str]] = {}
    for source in sources:
        if "%run" in source:
            imports["nbformat"] = []
        if "import" in source:
            _add_imports(imports, source)
    for word, modules in _INVITED.items():
        if any(word in text for text in (*sources, *prose)):
            for module in modules:
                imports.setdefault(module, [])
    return imports


def _add_imports(imports: dict[str, list[str]], source: str) -> None:
    for node in ast.walk(ast.Module(parse(source) or [], [])):
        if isinstance(node, ast.Import):
            for alias in node.names:
                imports.setdefault(alias.name, [])
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            imports.setdefault(node.module, []).extend(alias.name for alias in node.names)
